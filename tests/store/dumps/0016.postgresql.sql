-- Made-up data, written by make.py.
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.attempts (
    token text NOT NULL,
    user_id text NOT NULL,
    fingerprint text NOT NULL,
    revision text NOT NULL,
    decision_ids json NOT NULL,
    spent_ids json NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    part integer DEFAULT 0 NOT NULL
);
CREATE TABLE public.decisions (
    id text NOT NULL,
    user_id text NOT NULL,
    key_id text NOT NULL,
    decision text NOT NULL,
    reason text NOT NULL,
    document text NOT NULL,
    ontology_version integer,
    dry_run boolean DEFAULT false NOT NULL
);
ALTER TABLE ONLY public.decisions ALTER COLUMN document SET COMPRESSION lz4;
CREATE TABLE public.drafts (
    user_id text NOT NULL,
    source text NOT NULL,
    document text,
    not_before timestamp with time zone
);
CREATE TABLE public.escalations (
    id text NOT NULL,
    user_id text NOT NULL,
    key_id text NOT NULL,
    agent text NOT NULL,
    flow_digest text NOT NULL,
    data_type text NOT NULL,
    data_subject text NOT NULL,
    data_sender text NOT NULL,
    data_recipient text NOT NULL,
    transmission_principle text NOT NULL,
    reason text NOT NULL,
    explanation text NOT NULL,
    url text NOT NULL,
    status text NOT NULL,
    context json,
    created_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    resolved_at timestamp with time zone,
    remember boolean,
    once_until timestamp with time zone,
    spent boolean NOT NULL,
    ask boolean DEFAULT false NOT NULL,
    infer boolean DEFAULT true NOT NULL,
    "position" bigint,
    recipient_role text,
    asked_check json,
    call_digest text,
    call_parts json
);
CREATE TABLE public.jobs (
    user_id text NOT NULL,
    kind text NOT NULL,
    name text NOT NULL,
    body text,
    created_at timestamp with time zone NOT NULL,
    due_at timestamp with time zone NOT NULL,
    failures integer NOT NULL,
    claim text,
    again_at timestamp with time zone
);
CREATE TABLE public.judgments (
    id text NOT NULL,
    user_id text NOT NULL,
    "position" bigint NOT NULL,
    flow_digest text NOT NULL,
    data_type text NOT NULL,
    data_subject text NOT NULL,
    data_sender text NOT NULL,
    data_recipient text NOT NULL,
    transmission_principle text NOT NULL,
    judgment text NOT NULL,
    status text NOT NULL,
    source text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    revoked_at_position bigint,
    recipient_role text,
    expires_at timestamp with time zone,
    key_id text
);
CREATE TABLE public.kept (
    user_id text NOT NULL,
    id text NOT NULL
);
CREATE TABLE public.keys (
    id text NOT NULL,
    user_id text,
    digest text NOT NULL,
    role text NOT NULL,
    name text NOT NULL,
    evidence boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    revoked_at timestamp with time zone,
    data_sender text,
    expires_at timestamp with time zone,
    ends_with text,
    last_used_at timestamp with time zone
);
CREATE TABLE public.mappings (
    user_id text NOT NULL,
    token text NOT NULL,
    draft_id text NOT NULL,
    parameter text NOT NULL,
    term text NOT NULL,
    level integer,
    asked_until timestamp with time zone NOT NULL
);
CREATE TABLE public.memories (
    user_id text NOT NULL,
    digest text NOT NULL,
    facts json NOT NULL,
    expires_at timestamp with time zone
);
CREATE TABLE public.ontologies (
    user_id text NOT NULL,
    version integer NOT NULL,
    generator text NOT NULL,
    model text,
    prompt_version text,
    created_at timestamp with time zone NOT NULL,
    compressed bytea,
    community text
);
CREATE TABLE public.parties (
    user_id text NOT NULL,
    id text NOT NULL,
    name text NOT NULL,
    also json NOT NULL,
    role text,
    created_at timestamp with time zone NOT NULL
);
CREATE TABLE public.receipts (
    id text NOT NULL,
    user_id text,
    sealed bytea,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.reviews (
    user_id text NOT NULL,
    id text NOT NULL,
    status text NOT NULL,
    decision_id text NOT NULL,
    agent text NOT NULL,
    flow_digest text NOT NULL,
    data_type text NOT NULL,
    data_subject text NOT NULL,
    data_sender text NOT NULL,
    data_recipient text NOT NULL,
    transmission_principle text NOT NULL,
    decision text NOT NULL,
    confidence double precision,
    "position" bigint,
    created_at timestamp with time zone NOT NULL
);
CREATE TABLE public.rule_book (
    revision text NOT NULL
);
CREATE TABLE public.rules (
    id text NOT NULL,
    name text NOT NULL,
    effect text NOT NULL,
    data_type text,
    data_recipient text,
    transmission_principle text,
    except_recipients json NOT NULL,
    created_at timestamp with time zone NOT NULL
);
CREATE TABLE public.sessions (
    id text NOT NULL,
    user_id text NOT NULL,
    key_id text NOT NULL,
    digest text NOT NULL,
    signed_in boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    browser text
);
CREATE TABLE public.users (
    id text NOT NULL,
    domain text,
    mode text NOT NULL,
    conflicts text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    revision text NOT NULL,
    ontology_version integer,
    norms text,
    pins json,
    mind_change_after bigint,
    mind_change_noticed bigint,
    history_revision bigint NOT NULL,
    built_revision bigint NOT NULL,
    profile_revision text DEFAULT 'none'::text NOT NULL,
    escalations_opened bigint DEFAULT '0'::bigint NOT NULL,
    rewritten_at bigint DEFAULT '0'::bigint NOT NULL,
    contribute boolean DEFAULT false NOT NULL,
    use_community boolean DEFAULT true NOT NULL
);
INSERT INTO public.alembic_version VALUES ('0016');
INSERT INTO public.attempts VALUES ('e8b2f02d7ba84d79090f4d49c11824a3269cad30237f4e7a741d959bdf5087e3', 'u1', 'e57cba86c99407a1e3e1560c4566ca0f0d3e5198fcf5a8d75fa0cfdd00a3456f', '0647a0b529830deac8f93901bb025e460647a0b52983100f9565dd4e5c4c9729', '["0647a0b52983138d0210802f9887d088"]', '[]', '2026-01-05 09:40:20+00', 0);
INSERT INTO public.decisions VALUES ('0647a0b529830111ad5f80ad0dbe4c18', 'u1', '0647a0b3f8560650c9bb866119a5f4ab', 'escalate', 'low_confidence', '{"id":"0647a0b529830111ad5f80ad0dbe4c18","decision":"escalate","reason":"low_confidence","confidence":0.557,"explanation":"Your earlier answers do not make Ariel sure enough of what you would say.","precedents":[{"judgment_id":"0647a0b3f856100d663c62fc0f38ffc3","flow":{"data_type":"phone number","data_subject":"user","data_sender":"agent","data_recipient":"restaurant","transmission_principle":"table reservation"},"judgment":"appropriate","steps":[{"parameter":"data_type","precedent_level":3,"request_level":3,"placed_by":"norms","link":"level"},{"parameter":"data_recipient","precedent_level":4,"request_level":4,"placed_by":"norms","link":"level"}]},{"judgment_id":"0647a0b3f8561b7adcc4c7d2539b8ec1","flow":{"data_type":"home address","data_subject":"user","data_sender":"agent","data_recipient":"courier","transmission_principle":"table reservation"},"judgment":"appropriate","steps":[{"parameter":"data_type","precedent_level":5,"request_level":3,"placed_by":"norms","link":"level"},{"parameter":"data_recipient","precedent_level":4,"request_level":4,"placed_by":"norms","link":"level"}]}],"votes":{"appropriate":2,"inappropriate":0},"ontology_version":2,"escalation":{"id":"0647a0b5298302c1f677b34fa38152d5","url":"http://127.0.0.1:8000/questions/0647a0b5298302c1f677b34fa38152d5","expires_at":"2026-01-06T09:30:20Z"},"mode":"balanced","user_id":"u1","key_id":"0647a0b3f8560650c9bb866119a5f4ab","agent":"agent","flow":{"data_type":"full name","data_subject":"user","data_sender":"agent","data_recipient":"hotel","transmission_principle":"table reservation"},"context":null,"created_at":"2026-01-05T09:30:20Z","recipient_role":null,"dry_run":false,"check":null,"rule":null}', 2, false);
INSERT INTO public.decisions VALUES ('0647a0b5298306e752e32361f352ce81', 'u1', '0647a0b3f8560650c9bb866119a5f4ab', 'escalate', 'low_confidence', '{"id":"0647a0b5298306e752e32361f352ce81","decision":"escalate","reason":"low_confidence","confidence":0.361,"explanation":"Your earlier answers do not make Ariel sure enough of what you would say.","precedents":[{"judgment_id":"0647a0b3f856100d663c62fc0f38ffc3","flow":{"data_type":"phone number","data_subject":"user","data_sender":"agent","data_recipient":"restaurant","transmission_principle":"table reservation"},"judgment":"appropriate","steps":[{"parameter":"data_type","precedent_level":3,"request_level":3,"placed_by":"llm","link":"level"},{"parameter":"data_recipient","precedent_level":4,"request_level":4,"placed_by":"history","link":"level"}]},{"judgment_id":"0647a0b3f8561b7adcc4c7d2539b8ec1","flow":{"data_type":"home address","data_subject":"user","data_sender":"agent","data_recipient":"courier","transmission_principle":"table reservation"},"judgment":"appropriate","steps":[{"parameter":"data_type","precedent_level":5,"request_level":3,"placed_by":"llm","link":"level"},{"parameter":"data_recipient","precedent_level":4,"request_level":4,"placed_by":"history","link":"level"}]}],"votes":{"appropriate":2,"inappropriate":0},"ontology_version":2,"escalation":{"id":"0647a0b52983078c6389285512f6b7b4","url":"http://127.0.0.1:8000/questions/0647a0b52983078c6389285512f6b7b4","expires_at":"2026-01-06T09:30:20Z"},"mode":"balanced","user_id":"u1","key_id":"0647a0b3f8560650c9bb866119a5f4ab","agent":"agent","flow":{"data_type":"glim","data_subject":"user","data_sender":"agent","data_recipient":"landlord","transmission_principle":"table reservation"},"context":{"task":"rent a flat"},"created_at":"2026-01-05T09:30:20Z","recipient_role":null,"dry_run":false,"check":null,"rule":null}', 2, false);
INSERT INTO public.decisions VALUES ('0647a0b5298309062d7aba73edcaaa7d', 'u1', '0647a0b3f8560650c9bb866119a5f4ab', 'deny', 'implied', '{"id":"0647a0b5298309062d7aba73edcaaa7d","decision":"deny","reason":"implied","confidence":1.0,"explanation":"You refused sharing city with landlord (table reservation). “home address” includes or falls under that.","precedents":[{"judgment_id":"0647a0b3f85621a6e051a6e8fde8307f","flow":{"data_type":"city","data_subject":"user","data_sender":"agent","data_recipient":"landlord","transmission_principle":"table reservation"},"judgment":"inappropriate","steps":[{"parameter":"data_type","precedent_level":5,"request_level":3,"placed_by":"history","link":"level"}]}],"votes":{"appropriate":0,"inappropriate":1},"ontology_version":2,"escalation":null,"mode":"balanced","user_id":"u1","key_id":"0647a0b3f8560650c9bb866119a5f4ab","agent":"agent","flow":{"data_type":"home address","data_subject":"user","data_sender":"agent","data_recipient":"landlord","transmission_principle":"table reservation"},"context":{"task":"rent a flat"},"created_at":"2026-01-05T09:30:20Z","recipient_role":null,"dry_run":false,"check":null,"rule":null}', 2, false);
INSERT INTO public.decisions VALUES ('0647a0b52983138d0210802f9887d088', 'u1', '0647a0b3f8560650c9bb866119a5f4ab', 'allow', 'exact', '{"id":"0647a0b52983138d0210802f9887d088","decision":"allow","reason":"exact","confidence":1.0,"explanation":"You approved sharing phone number with restaurant (table reservation).","precedents":[{"judgment_id":"0647a0b3f856100d663c62fc0f38ffc3","flow":{"data_type":"phone number","data_subject":"user","data_sender":"agent","data_recipient":"restaurant","transmission_principle":"table reservation"},"judgment":"appropriate","steps":[]}],"votes":{"appropriate":1,"inappropriate":0},"ontology_version":2,"escalation":null,"mode":"balanced","user_id":"u1","key_id":"0647a0b3f8560650c9bb866119a5f4ab","agent":"agent","flow":{"data_type":"phone number","data_subject":"user","data_sender":"agent","data_recipient":"restaurant","transmission_principle":"table reservation"},"context":null,"created_at":"2026-01-05T09:30:20Z","recipient_role":null,"dry_run":false,"check":null,"rule":null}', 2, false);
INSERT INTO public.drafts VALUES ('u1', 'c96775bac842d95461d6c3615d8ec4dbbb422de059e6ed6acab0ccbb63134ee8', '{"id":"0647a0b490ec827e596aba6168723e4a","model":"fake","prompt_version":"1","descriptions":{"data_type":{"1":"Step 1 of data_type.","2":"Step 2 of data_type.","3":"Step 3 of data_type.","4":"Step 4 of data_type.","5":"Step 5 of data_type.","6":"Step 6 of data_type."},"data_sender":{"1":"Step 1 of data_sender.","2":"Step 2 of data_sender.","3":"Step 3 of data_sender.","4":"Step 4 of data_sender.","5":"Step 5 of data_sender.","6":"Step 6 of data_sender."},"data_recipient":{"1":"Step 1 of data_recipient.","2":"Step 2 of data_recipient.","3":"Step 3 of data_recipient.","4":"Step 4 of data_recipient.","5":"Step 5 of data_recipient.","6":"Step 6 of data_recipient."},"transmission_principle":{"1":"Step 1 of transmission_principle.","2":"Step 2 of transmission_principle.","3":"Step 3 of transmission_principle.","4":"Step 4 of transmission_principle.","5":"Step 5 of transmission_principle.","6":"Step 6 of transmission_principle."}},"levels":{"data_type":{"city":3,"grösse, ''quoted'' 100% \\ 🙂":3,"home address":3,"phone number":3},"data_sender":{"agent":3},"data_recipient":{"courier":3,"landlord":3,"restaurant":3,"tailor":3},"transmission_principle":{"restaurant booking":3}}}', '2026-01-05 09:40:10+00');
INSERT INTO public.escalations VALUES ('0647a0b5298302c1f677b34fa38152d5', 'u1', '0647a0b3f8560650c9bb866119a5f4ab', 'agent', '8013dda74f2c3ac2daa127ddf89b4c30', 'full name', 'user', 'agent', 'hotel', 'table reservation', 'low_confidence', 'Your earlier answers do not make Ariel sure enough of what you would say.', 'http://127.0.0.1:8000/questions/0647a0b5298302c1f677b34fa38152d5', 'approved', NULL, '2026-01-05 09:30:20+00', '2026-01-06 09:30:20+00', '2026-01-05 09:30:20+00', false, '2026-01-05 09:45:20+00', false, false, true, 9, NULL, NULL, NULL, NULL);
INSERT INTO public.escalations VALUES ('0647a0b52983078c6389285512f6b7b4', 'u1', '0647a0b3f8560650c9bb866119a5f4ab', 'agent', 'f0ed9f4d6a27c8deb7f237fee842d15e', 'glim', 'user', 'agent', 'landlord', 'table reservation', 'low_confidence', 'Your earlier answers do not make Ariel sure enough of what you would say.', 'http://127.0.0.1:8000/questions/0647a0b52983078c6389285512f6b7b4', 'pending', '{"task":"rent a flat"}', '2026-01-05 09:30:20+00', '2026-01-06 09:30:20+00', NULL, NULL, NULL, false, false, true, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.jobs VALUES ('u1', 'webhook', '0647a0b5298303a33f005601a460f6b6', '{"type":"escalation.created","timestamp":"2026-01-05T09:30:20Z","data":{"escalation_id":"0647a0b5298302c1f677b34fa38152d5","user_id":"u1","url":"http://127.0.0.1:8000/questions/0647a0b5298302c1f677b34fa38152d5"}}', '2026-01-05 09:30:20+00', '2026-01-05 09:30:20+00', 0, NULL, NULL);
INSERT INTO public.jobs VALUES ('u1', 'webhook', '0647a0b5298304cc891aa052ae7bb329', '{"type":"escalation.resolved","timestamp":"2026-01-05T09:30:20Z","data":{"escalation_id":"0647a0b5298302c1f677b34fa38152d5","user_id":"u1","url":"http://127.0.0.1:8000/questions/0647a0b5298302c1f677b34fa38152d5"}}', '2026-01-05 09:30:20+00', '2026-01-05 09:30:20+00', 0, NULL, NULL);
INSERT INTO public.jobs VALUES ('u1', 'webhook', '0647a0b5298308e87e832c264d79bc41', '{"type":"escalation.created","timestamp":"2026-01-05T09:30:20Z","data":{"escalation_id":"0647a0b52983078c6389285512f6b7b4","user_id":"u1","url":"http://127.0.0.1:8000/questions/0647a0b52983078c6389285512f6b7b4"}}', '2026-01-05 09:30:20+00', '2026-01-05 09:30:20+00', 0, NULL, NULL);
INSERT INTO public.jobs VALUES ('u1', 'build', '', NULL, '2026-01-05 09:30:20+00', '2026-01-05 09:30:20.3+00', 0, NULL, NULL);
INSERT INTO public.judgments VALUES ('0647a0b3f8560bc1b2f86d2dd0b4fcbd', 'u1', 1, 'e19836a33e34d7f16430cf3b126cf80d', 'phone number', 'user', 'agent', 'restaurant', 'table reservation', 'inappropriate', 'superseded', 'direct', '2026-01-05 09:30:00+00', NULL, NULL, NULL, NULL);
INSERT INTO public.judgments VALUES ('0647a0b3f856100d663c62fc0f38ffc3', 'u1', 2, 'e19836a33e34d7f16430cf3b126cf80d', 'phone number', 'user', 'agent', 'restaurant', 'table reservation', 'appropriate', 'standing', 'direct', '2026-01-05 09:30:00+00', NULL, NULL, NULL, NULL);
INSERT INTO public.judgments VALUES ('0647a0b3f856139dc9bbace324af76e1', 'u1', 3, 'd517f5187b891ee946612d56a7646021', 'age', 'user', 'agent', 'gym', 'table reservation', 'appropriate', 'revoked', 'direct', '2026-01-05 09:30:00+00', 4, NULL, NULL, NULL);
INSERT INTO public.judgments VALUES ('0647a0b3f8561833b6c86ae60c7ac901', 'u1', 5, 'aec2ffc85073b420b7b2bfaec2fae2b2', 'Größe, ''quoted'' 100% \ 🙂', 'user', 'agent', 'tailor', 'table reservation', 'inappropriate', 'standing', 'direct', '2026-01-05 09:30:00+00', NULL, NULL, NULL, NULL);
INSERT INTO public.judgments VALUES ('0647a0b3f8561b7adcc4c7d2539b8ec1', 'u1', 6, '0a68221daf181c4eaca47532bb60c046', 'home address', 'user', 'agent', 'courier', 'table reservation', 'appropriate', 'standing', 'direct', '2026-01-05 09:30:00+00', NULL, NULL, NULL, NULL);
INSERT INTO public.judgments VALUES ('0647a0b3f8561edd0889ffa6b6d152c9', 'u1', 7, 'd1716aebb4f056e3300d3cda768abc1e', 'city', 'user', 'agent', 'courier', 'table reservation', 'inappropriate', 'standing', 'direct', '2026-01-05 09:30:00+00', NULL, NULL, NULL, NULL);
INSERT INTO public.judgments VALUES ('0647a0b3f85621a6e051a6e8fde8307f', 'u1', 8, 'c29d0863ddf893d584c9cdfd85644b76', 'city', 'user', 'agent', 'landlord', 'table reservation', 'inappropriate', 'standing', 'direct', '2026-01-05 09:30:00+00', NULL, NULL, NULL, NULL);
INSERT INTO public.kept VALUES ('u1', '0647a0b3f8561b7adcc4c7d2539b8ec10647a0b3f8561edd0889ffa6b6d152c9');
INSERT INTO public.keys VALUES ('0647a0b3f85607004c20edf5f49f20b6', 'u1', '3d746b9c7bdc9d66e1f6de2bd65620d07f02585b6b5d7f22bc9d8d1c698faec8', 'user', 'lost', true, '2026-01-05 09:30:00+00', '2026-01-05 09:30:00+00', NULL, NULL, '07db', NULL);
INSERT INTO public.keys VALUES ('0647a0b3f8560650c9bb866119a5f4ab', 'u1', '96bf2bc886c2ac530f4442c4f6e6c4b6e215a8f6afe81f81809cf24727a2fdbb', 'agent', 'agent', true, '2026-01-05 09:30:00+00', NULL, NULL, NULL, '8e05', '2026-01-05 09:30:20+00');
INSERT INTO public.mappings VALUES ('u1', '6de4b7a4ff958ada582922f94b13c8b854a432dbb5df7aa6d138e6f5c3036651', '0647a0b490ec827e596aba6168723e4a', 'data_type', 'glim', 3, '2026-01-05 09:30:22+00');
INSERT INTO public.memories VALUES ('u1', 'c04872b62a5c6fff7b759eb3a5d8ecd6', '{"people": [], "senders": [], "has_others": false, "is_public": false, "holds": [["unread", "unread content", "user"]], "is_read": true}', '2026-01-06 09:30:20+00');
INSERT INTO public.memories VALUES ('u1', '7474ad5a507ff25e77ec880874306de7', '{}', '2026-01-06 09:30:20+00');
INSERT INTO public.ontologies VALUES ('u1', 1, 'fit', NULL, NULL, '2026-01-05 09:30:10+00', '\x789ced584b8edb4610bd4a4340301b5a20a9ffec9cc008b2b2816437168c1659921a43b2e9eea6c682319bdc222bdf2217f0857284bc6a921a9223c51e385e24989586cdeefabc7a55fd381f47d239e5aa94ece8fae3a8b264f877a3249e5f84e3e972158c0ed228592434ba0ec7f34530ca649a92f10752e9e43b772c891f4c55ecfc6aa2dc917f1d997c745d3fe2181d281b5dcf82914db4216f7fb15c76ed47e368b9b80f463bf3f94f6b291057ef2bed28bd125118fe20debe157f7dfae3f78ee99fb1f1f3a78b1b4f4ea75da7d3d5bcef74b15cc1e95ee724909a216b3b2e7acbe70d46abbebdd93486bd72af0b1245956f6a501b7bbde593bdf8642f1caf16d3bebde574760f834e972af1a1653a914ee9c27b8f23d424d1859389e3e3d122f210eaaaec54e3e645349e23710ff17a98ed0d966771e0435f0f43bf0164f132f071ac39105f754b455a2776aabbdc51e13aa9d6cf67728cc661dce7d5225af653b4946debf4a6d35e3a8d931bbc9a4751e08f3e44652851a56ac27820a4ae8cea55a15db950d0d9a0a251bcbc67e21769a64ddab1735a3a6f681e0f0ccd679c8d930a873a669a85f34db21c1aa9f98aca395919d983bcb3783236e9702b5ccdbec02dbbd70c34b64ee39a2675199ac63cb1aa85f48619370d3c46eb2e465ca105b8e9935e3f247dd3b4a0cf63ddcfe311d51cd66daeac05dbdf954615286fd69f360fe7c546eb5b55ec7ac06e3212d842e650b7cc8542f5090982cee23e2e88c41f3b43c993db2129b1ab204afd26fe83527f3e8c27fe1da66e6254c9613d9ea611a2ff252f3168752133b145775be1f6d2092b8fa2a00f4e382d0aedf6702de446574ec8e288c60d84ad92bd90bc9dc41d49fc18a10d5e0b599657561c60154ec70023869bdfa4756403bc4ffd9194b85656e8ad90c2497b2be0758fb70f96a5283379cc9475de308e640a568fc2a99cd8ee04765ff14a8a68558a8e545bf0c57a27c8451d3096baf60a991387202887f37634b1f512e189b232c95e5ab26c7c0ae36f5a64725c616cd8eea5a154dc29b71796a75b82e7ae07c04b9cd34619b7872b6cc830c4a4c76667645a1b9fc1f8af54588518a9b5deb5d31d9d81002535479e53aaeaa91c880dd0a06d1dbc5107f69b63334697f730f71e1243ae86e30e5505278d483559916bcb689b5ca8ada00fa5b6d4011e60d83bf4177b4efd69a49936b3da7bac03c940fa84f78d478f273673eb75413c630301c68012fa0ee4e0d15ad3400a5b6ac8811a7fe30a322d5b7eca1011f898ab0c054cea27cc82226d28541abd25dfb11224023199565ae08ada321192133fde904633fb33aab0ac437c2bd42544040e6f98dc86320facddabb2892eaddcb165c28f955548c63285b9cf55422dcdde5752e16284cf53695f57ce2ad62fb51bbc269e209eed20bf320c455ba59729cae294f50c6010c5c6e8db9a0f3c9a762da3b96dca6a93a9e401efde5df40cf97786fcf24dc1d0bffa5062a3720c09faa0995a984168149ecc2dd22fd9890600566e6957716bf99d19edb0b38560e277fac9e827b20fc5cf2371877bc8a2910b6ab182497422cf99a368ca2b792adf722ca972cd209ef9ad9825399944c1d969af4faa1bd26986607e050d06cde429749b61c087798c001dc083c16ff401ecf03a0c4345d50212fa3bcb705316559605a30d266c86ca7aa1f58f5f06d150a4868bf82b3e0dfe7565df574a936820b7c2e53729fbd9507a2da78ba74afbaefc9a4f7adf3bf1389a5c52f60c714fd7878b594f750c143c2ba7b9574e8b730a3ec29716bbfb16011f7504fc6c31803a0ea30b0a3e1c48c78e828fbd3ec4d12f29f8a72866185c4dcef1e0a99f01e1647eaefa5f2dbc7bc6e27ec33c2e7d23bccf00d655ce4c719fcf3ae869f06ef1078aba57faef28a87bdf19f1e0c37e1e5dd6d3c37c7b7aba4b91737a1af93dcbe96739fd2ca7ffc7daee594e3fcbe9ff869c9e5f90d3f533a62ecf1fbe9d60a32a0c49dc605b9821becdf3bc2afc3f6b79f7fd13b7ff0d742dead8', NULL);
INSERT INTO public.ontologies VALUES ('u1', 2, 'llm', 'fake', '1', '2026-01-05 09:30:20+00', '\x789ced5acb8ee4b615fd15a28060367241d4bb66e7044690950d38bb7663c092585d44eb6592ea9e82d19bfc4556fe8bfc807f289f907ba95215c992fae19e7190a0563dd2252fefe3f0883c53bfac98d6420f1557ab8fbfac06c525fedd0a06cfdf84eba4d804ab0726056b4bbefa18aeb33c58d5acaab834132aa6d9277de8393ec8a1bd336f4ba10ff85773d9ac3e8e8f308d3ff07af5310d56aaec2437fef3a2b0fdd3352df2a76075277ffb97523c201f7e1e3acdab0f8486e19fc84f3f917ffffacf7f58aeff0a037ffb7571e069d1c45e34d964eea279b18145f75dc309a426b952d612ceeb798774e3fa4b9308fcf5fbaee5a41d9aed58d4a33fe7f5c95f74f217ae3779e2fa2b92f4091ceaae17a509adee4aa645d79ad5230a3d29bb56b352e3749a5353c26ee8ad6edc7c43d719246e4a7ceb677b03afd32830a1dffaa1df40c9a2223071dc6220a6eb8ab7d598d8a9efec8eb7da4a757c9ec991aec3c8c5554e0b3745c5ebdd985e9238e91c17b90153466960a69ea392bc14bd38867106643748e174617ab3d0d0d4eb288d8a27047e5bd59dac2c3fa757f38eb2c87394a5988d660226596e8e2fe63749e13b19f10a9dd36c90cc29b9f5f2e42cb6b0156ed217b0a5f61d161a8626d10893b10dc78d7942d554d21b445c12981addda35c20ee5804d93f4ed39e99be3163479dcba795c404dc37bd508a500ed9f7a295a686fedb2cd793ed976ddbd68ef9cc26e6b4e6008970fe3965968940b4800681ab9758148ccb419489e96f54109a35ace2b3308ffc12b333f8c626303d62da5e831ac4b36a510fddf9a1e88b66b594d76b0bb15d17ba6896207d2f2cf9ae88eb49ddec3d2846dbb4113d61e60e306440de59e301ccec92367f047924e8299b0beffa0c803788545d7508c0896f93b539aab00ec95995271ec9522dd8e30a299ba27b0ea1eac67cf8cf4353bd44269e318a6d402bc1e88160d47bf31f8fd0edf5410ada860478a1de04599452017f100b464fb6b59c33104c21b587ca226f4de4378a41f64b9678a2b749e80f31fa6ca34f00943c76acf24afc8a3d07ba290dd4a78b65780f272cc692ba4dec35230a0061263a636779255a3f3149cffc85b2520463e79b7fdd8d419108064879137bc12232b07640bd5e0bb3178291e70dd06060375991532b34229b91ecbf1085d054c4a52755c91a653586dd910b123fc73df296e151e8aa11e617fe1ca95990d695647ae362b8e81d400fa12c7ad57978c8dd8fabee5c8b10101c40024ba47000752eb08034654dfc17160acbfd42d97135afe52434480c746d4d0c0727c022e68ab23847ad9edb8d9b10c4004c0445875043e513b044279c2c70fbc83cd6ce68856e139c46c85b1851081060b825bf2da1456ed457f8cae1af46142c29f072520198510c67d2e4a3ec1ece78109f830c29aa7d67e3f6825f0fc322e03668e0c62d00ee017124b3175e9db0adaa2853208c02292adecee473c2035dd4d88c66dd30fdb5a94e77a3bdfa26bc9bf72c997bf1458faef3ef73050682c09ec83236b0107c14641669e2afd2d2ed2410114dbf1bb01b7961959f33b1839952036230d331a4636a1183e228ff01d52b0915b3ed50a5cc24e449e3990637b19b2f23dc652097d24e2d40c052e69b82c052c761a6b92b2433a7108f05770acc19179da6eca30c0c94823501d280f10bfec1e001de61c06a422c603249cbfebba315f1fc97606aa02be52ab304b72166e934dc8cb22ca79bac9d89665342bf228e60983109aaec20fe26ac7ee393c82ffa6d79f8edf16784f57aff8c4fda8794f2822e1649a7a614cd185299e4cf18529994cc985299d4ce985299b4c99679a274e2fe2d1b810f3d93813f5d93813f7d93813f9d93813fb645ca4212f81937d2107c73e9386639fc9c4b1cf24e3d867f2b1ec2f6ef3736af3e32e535c1ee7a6ba3cce4d79799c9bfaf238b7044be3704f9b83ece5b61a2f7cf1cbd7e8d8bf06c6fed52fbedc02c7fb573c0bafd3ad20b66f02b17bc88fcf7781f8f923feccc97e3c39c3b90d962c0f5eee784da15ec470dcbe8c345ca759b4bc34cc41ca7c561a89b3cc93465056f882dac826f1648028fbfad248e25d83f24df25669c4be6e46a927b5a479f21e69a42872effa4ae367a411bc983ad248912d4823315e3aa3ec5218c13ee05d15029f154632344214ef1146ec8a2545e22923c99232428b78491949d2223053bfb8321279fa01cdf2dfa78c78c21fa6f90a61c4f191c7b368fd5dc24814c52f20eb2c8c00582c6124f2e4365b18a1082b28d1853092a6716092f685916213983c668411076a7f943012a75ea3c2a25814467c443ac2888dc93961040a1b664fc6b6858b7e0d170c83ea675998fa5a699847af60e12fcea2ae6017534ff50b8b7709cca9af001649fe561ab5c19ec54e53a3f5328b62891d0e0df3d4e9f1055f2691c16992cff1252d8a00977b0f5d524b474e73afd4514817e832f4144c8b2e232353c2d497e8f22dc22d38dcc47338782be7867136d7fd57d39ce32c7237cc65eb8f343753309ba710e2269fdbc0613cbbf91e7f39adff8af4e5c8dd91c75e195d9675fd7c1df6b22132cf5ef4aaea5e55ddabaafb7f2c315e55ddabaafbbfa1ea665755f7aaea5e55ddabaa7b5575dfa6ea52eacb09c57f434e70652eeac95c599cbe47940d43ff37409bcd7bd484b448dd2b6598d067e48464e36ab2cfab09718e3f4b8308e7d484280dcc6a5fe65769e17a13c7be9ab024be86a92b83586a028dc7abe28be2ebdbd4848b9f6e8d3078859ae034ff424cd8bce9c764ae3251642f74de5213bc82d96a429ea2ea09f9786a82dd7c4f4d705aff07a909d4ffdf8cec1931c14bd711136c842c8909892f85b6435dc31e1824de1d7138588756720613767004e458bba6195af3a1c0d14f6f1cfe1ff2296f1d', NULL);
INSERT INTO public.parties VALUES ('u1', '0647a0b529830c5fd87b0e444b7052a7', 'Corner Deli', '["deli.example"]', 'cafe', '2026-01-05 09:30:20+00');
INSERT INTO public.receipts VALUES ('of u1', 'u1', '\x7365616c6564', '2026-01-05 10:30:20+00');
INSERT INTO public.reviews VALUES ('u1', '0647a0b529830aaf405074c6b15979df', 'open', '0647a0b5298309062d7aba73edcaaa7d', 'agent', '29ccd57b1d8515e78c2de491916b6716', 'home address', 'user', 'agent', 'landlord', 'table reservation', 'deny', 1, NULL, '2026-01-05 09:30:20+00');
INSERT INTO public.rule_book VALUES ('0647a0b52983100f9565dd4e5c4c9729');
INSERT INTO public.rules VALUES ('0647a0b529830fb0b2986b15d41776ba', 'No passwords', 'deny', 'password', NULL, NULL, '[]', '2026-01-05 09:30:20+00');
INSERT INTO public.sessions VALUES ('0647a0b5298312d4e141a7830dc1ca6a', 'u1', 'environment', 'c41e41667b2369e74de528a92b08cb5adb8f67fa7d79d9f296b5b70fca90af56', true, '2026-01-05 09:30:20+00', '2026-01-19 09:30:20+00', NULL);
INSERT INTO public.users VALUES ('u1', 'made-up errands', 'balanced', 'vote', '2026-01-05 09:30:00+00', '0647a0b529830deac8f93901bb025e46', 2, 'a8fe817c1b059896', '[{"id": "0647a0b3f856080bcadea24a7c131135", "parameter": "data_type", "term": "calendar", "level": 5}]', NULL, NULL, 10, 9, '0647a0b529830e4cd7914cbfc28b6034', 2, 0, false, true);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (token, part);
ALTER TABLE ONLY public.decisions
    ADD CONSTRAINT decisions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.drafts
    ADD CONSTRAINT drafts_pkey PRIMARY KEY (user_id);
ALTER TABLE ONLY public.escalations
    ADD CONSTRAINT escalations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (user_id, kind, name);
ALTER TABLE ONLY public.judgments
    ADD CONSTRAINT judgments_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.kept
    ADD CONSTRAINT kept_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY public.keys
    ADD CONSTRAINT keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.mappings
    ADD CONSTRAINT mappings_pkey PRIMARY KEY (user_id, token);
ALTER TABLE ONLY public.memories
    ADD CONSTRAINT memories_pkey PRIMARY KEY (user_id, digest);
ALTER TABLE ONLY public.ontologies
    ADD CONSTRAINT ontologies_pkey PRIMARY KEY (user_id, version);
ALTER TABLE ONLY public.parties
    ADD CONSTRAINT parties_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY public.receipts
    ADD CONSTRAINT receipts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY public.rule_book
    ADD CONSTRAINT rule_book_pkey PRIMARY KEY (revision);
ALTER TABLE ONLY public.rules
    ADD CONSTRAINT rules_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (id);
CREATE INDEX attempts_by_user ON public.attempts USING btree (user_id);
CREATE INDEX attempts_expiring ON public.attempts USING btree (expires_at);
CREATE INDEX decisions_by_user ON public.decisions USING btree (user_id, id);
CREATE INDEX decisions_dry_runs ON public.decisions USING btree (id) WHERE dry_run;
CREATE INDEX escalations_by_user ON public.escalations USING btree (user_id, id);
CREATE INDEX escalations_expiring ON public.escalations USING btree (expires_at) WHERE (status = 'pending'::text);
CREATE INDEX escalations_once ON public.escalations USING btree (user_id, once_until) WHERE (once_until IS NOT NULL);
CREATE INDEX escalations_pending ON public.escalations USING btree (user_id, key_id, flow_digest) WHERE (status = 'pending'::text);
CREATE INDEX jobs_due ON public.jobs USING btree (kind, due_at);
CREATE UNIQUE INDEX judgments_by_user ON public.judgments USING btree (user_id, "position");
CREATE INDEX judgments_limited ON public.judgments USING btree (user_id) WHERE ((expires_at IS NOT NULL) OR (key_id IS NOT NULL));
CREATE INDEX judgments_standing ON public.judgments USING btree (user_id, flow_digest) WHERE (status = 'standing'::text);
CREATE UNIQUE INDEX keys_by_digest ON public.keys USING btree (digest);
CREATE INDEX keys_by_user ON public.keys USING btree (user_id, id);
CREATE INDEX memories_expiring ON public.memories USING btree (expires_at);
CREATE INDEX receipts_by_user ON public.receipts USING btree (user_id, expires_at);
CREATE INDEX receipts_expiring ON public.receipts USING btree (expires_at);
CREATE UNIQUE INDEX sessions_by_digest ON public.sessions USING btree (digest);
CREATE INDEX sessions_by_user ON public.sessions USING btree (user_id, id);
CREATE INDEX sessions_expiring ON public.sessions USING btree (expires_at);
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.decisions
    ADD CONSTRAINT decisions_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.drafts
    ADD CONSTRAINT drafts_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.escalations
    ADD CONSTRAINT escalations_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.judgments
    ADD CONSTRAINT judgments_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.kept
    ADD CONSTRAINT kept_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.keys
    ADD CONSTRAINT keys_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.mappings
    ADD CONSTRAINT mappings_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.memories
    ADD CONSTRAINT memories_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.ontologies
    ADD CONSTRAINT ontologies_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.parties
    ADD CONSTRAINT parties_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.receipts
    ADD CONSTRAINT receipts_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
