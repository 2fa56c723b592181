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
INSERT INTO public.alembic_version VALUES ('0015');
INSERT INTO public.attempts VALUES ('70b4f9dc93f67a6255a48f250b647ff13e116491a0bc4d79e41988530eb574df', 'u1', 'e57cba86c99407a1e3e1560c4566ca0f0d3e5198fcf5a8d75fa0cfdd00a3456f', '0647a0b529830c1eb84b37c10c8bf7f20647a0b529830f9051a9b6007dd17ee2', '["0647a0b5298312eba8dabff46b5c199a"]', '[]', '2026-01-05 09:40:20+00', 0);
INSERT INTO public.decisions VALUES ('0647a0b5298301c8a1f33dda24ed2470', 'u1', '0647a0b3f85606f4d2ddcbbde72fb292', 'escalate', 'low_confidence', '{"id":"0647a0b5298301c8a1f33dda24ed2470","decision":"escalate","reason":"low_confidence","confidence":0.557,"explanation":"Your earlier answers do not make Ariel sure enough of what you would say.","precedents":[{"judgment_id":"0647a0b3f85610b09c558d43f30fbb4a","flow":{"data_type":"phone number","data_subject":"user","data_sender":"agent","data_recipient":"restaurant","transmission_principle":"table reservation"},"judgment":"appropriate","steps":[{"parameter":"data_type","precedent_level":3,"request_level":3,"placed_by":"norms","link":"level"},{"parameter":"data_recipient","precedent_level":4,"request_level":4,"placed_by":"norms","link":"level"}]},{"judgment_id":"0647a0b3f8561bb774a8ac8fa4803eb4","flow":{"data_type":"home address","data_subject":"user","data_sender":"agent","data_recipient":"courier","transmission_principle":"table reservation"},"judgment":"appropriate","steps":[{"parameter":"data_type","precedent_level":5,"request_level":3,"placed_by":"norms","link":"level"},{"parameter":"data_recipient","precedent_level":4,"request_level":4,"placed_by":"norms","link":"level"}]}],"votes":{"appropriate":2,"inappropriate":0},"ontology_version":2,"escalation":{"id":"0647a0b5298302110f2caf32a59407bf","url":"http://127.0.0.1:8000/questions/0647a0b5298302110f2caf32a59407bf","expires_at":"2026-01-06T09:30:20Z"},"mode":"balanced","user_id":"u1","key_id":"0647a0b3f85606f4d2ddcbbde72fb292","agent":"agent","flow":{"data_type":"full name","data_subject":"user","data_sender":"agent","data_recipient":"hotel","transmission_principle":"table reservation"},"context":null,"created_at":"2026-01-05T09:30:20Z","recipient_role":null,"dry_run":false,"check":null,"rule":null}', 2, false);
INSERT INTO public.decisions VALUES ('0647a0b529830647dc32ad97129417e0', 'u1', '0647a0b3f85606f4d2ddcbbde72fb292', 'escalate', 'low_confidence', '{"id":"0647a0b529830647dc32ad97129417e0","decision":"escalate","reason":"low_confidence","confidence":0.361,"explanation":"Your earlier answers do not make Ariel sure enough of what you would say.","precedents":[{"judgment_id":"0647a0b3f85610b09c558d43f30fbb4a","flow":{"data_type":"phone number","data_subject":"user","data_sender":"agent","data_recipient":"restaurant","transmission_principle":"table reservation"},"judgment":"appropriate","steps":[{"parameter":"data_type","precedent_level":3,"request_level":3,"placed_by":"llm","link":"level"},{"parameter":"data_recipient","precedent_level":4,"request_level":4,"placed_by":"history","link":"level"}]},{"judgment_id":"0647a0b3f8561bb774a8ac8fa4803eb4","flow":{"data_type":"home address","data_subject":"user","data_sender":"agent","data_recipient":"courier","transmission_principle":"table reservation"},"judgment":"appropriate","steps":[{"parameter":"data_type","precedent_level":5,"request_level":3,"placed_by":"llm","link":"level"},{"parameter":"data_recipient","precedent_level":4,"request_level":4,"placed_by":"history","link":"level"}]}],"votes":{"appropriate":2,"inappropriate":0},"ontology_version":2,"escalation":{"id":"0647a0b529830704fcba83e82bd626b2","url":"http://127.0.0.1:8000/questions/0647a0b529830704fcba83e82bd626b2","expires_at":"2026-01-06T09:30:20Z"},"mode":"balanced","user_id":"u1","key_id":"0647a0b3f85606f4d2ddcbbde72fb292","agent":"agent","flow":{"data_type":"glim","data_subject":"user","data_sender":"agent","data_recipient":"landlord","transmission_principle":"table reservation"},"context":{"task":"rent a flat"},"created_at":"2026-01-05T09:30:20Z","recipient_role":null,"dry_run":false,"check":null,"rule":null}', 2, false);
INSERT INTO public.decisions VALUES ('0647a0b529830944475c9cc78946a078', 'u1', '0647a0b3f85606f4d2ddcbbde72fb292', 'deny', 'implied', '{"id":"0647a0b529830944475c9cc78946a078","decision":"deny","reason":"implied","confidence":1.0,"explanation":"You refused sharing city with landlord (table reservation). “home address” includes or falls under that.","precedents":[{"judgment_id":"0647a0b3f85621cf4c0aacb8716c2a5e","flow":{"data_type":"city","data_subject":"user","data_sender":"agent","data_recipient":"landlord","transmission_principle":"table reservation"},"judgment":"inappropriate","steps":[{"parameter":"data_type","precedent_level":5,"request_level":3,"placed_by":"history","link":"level"}]}],"votes":{"appropriate":0,"inappropriate":1},"ontology_version":2,"escalation":null,"mode":"balanced","user_id":"u1","key_id":"0647a0b3f85606f4d2ddcbbde72fb292","agent":"agent","flow":{"data_type":"home address","data_subject":"user","data_sender":"agent","data_recipient":"landlord","transmission_principle":"table reservation"},"context":{"task":"rent a flat"},"created_at":"2026-01-05T09:30:20Z","recipient_role":null,"dry_run":false,"check":null,"rule":null}', 2, false);
INSERT INTO public.decisions VALUES ('0647a0b5298312eba8dabff46b5c199a', 'u1', '0647a0b3f85606f4d2ddcbbde72fb292', 'allow', 'exact', '{"id":"0647a0b5298312eba8dabff46b5c199a","decision":"allow","reason":"exact","confidence":1.0,"explanation":"You approved sharing phone number with restaurant (table reservation).","precedents":[{"judgment_id":"0647a0b3f85610b09c558d43f30fbb4a","flow":{"data_type":"phone number","data_subject":"user","data_sender":"agent","data_recipient":"restaurant","transmission_principle":"table reservation"},"judgment":"appropriate","steps":[]}],"votes":{"appropriate":1,"inappropriate":0},"ontology_version":2,"escalation":null,"mode":"balanced","user_id":"u1","key_id":"0647a0b3f85606f4d2ddcbbde72fb292","agent":"agent","flow":{"data_type":"phone number","data_subject":"user","data_sender":"agent","data_recipient":"restaurant","transmission_principle":"table reservation"},"context":null,"created_at":"2026-01-05T09:30:20Z","recipient_role":null,"dry_run":false,"check":null,"rule":null}', 2, false);
INSERT INTO public.drafts VALUES ('u1', '9c37adbe6adfbbe7e95bd47320cd1ab3c69f82e2218db53fe26f2cf635f7f021', '{"id":"0647a0b490ec8280ba294e1a98018287","model":"fake","prompt_version":"1","descriptions":{"data_type":{"1":"Step 1 of data_type.","2":"Step 2 of data_type.","3":"Step 3 of data_type.","4":"Step 4 of data_type.","5":"Step 5 of data_type.","6":"Step 6 of data_type."},"data_sender":{"1":"Step 1 of data_sender.","2":"Step 2 of data_sender.","3":"Step 3 of data_sender.","4":"Step 4 of data_sender.","5":"Step 5 of data_sender.","6":"Step 6 of data_sender."},"data_recipient":{"1":"Step 1 of data_recipient.","2":"Step 2 of data_recipient.","3":"Step 3 of data_recipient.","4":"Step 4 of data_recipient.","5":"Step 5 of data_recipient.","6":"Step 6 of data_recipient."},"transmission_principle":{"1":"Step 1 of transmission_principle.","2":"Step 2 of transmission_principle.","3":"Step 3 of transmission_principle.","4":"Step 4 of transmission_principle.","5":"Step 5 of transmission_principle.","6":"Step 6 of transmission_principle."}},"levels":{"data_type":{"city":3,"grösse, ''quoted'' 100% \\ 🙂":3,"home address":3,"phone number":3},"data_sender":{"agent":3},"data_recipient":{"courier":3,"landlord":3,"restaurant":3,"tailor":3},"transmission_principle":{"restaurant booking":3}}}', '2026-01-05 09:40:10+00');
INSERT INTO public.escalations VALUES ('0647a0b5298302110f2caf32a59407bf', 'u1', '0647a0b3f85606f4d2ddcbbde72fb292', 'agent', '8013dda74f2c3ac2daa127ddf89b4c30', 'full name', 'user', 'agent', 'hotel', 'table reservation', 'low_confidence', 'Your earlier answers do not make Ariel sure enough of what you would say.', 'http://127.0.0.1:8000/questions/0647a0b5298302110f2caf32a59407bf', 'approved', NULL, '2026-01-05 09:30:20+00', '2026-01-06 09:30:20+00', '2026-01-05 09:30:20+00', false, '2026-01-05 09:45:20+00', false, false, true, 9, NULL, NULL, NULL, NULL);
INSERT INTO public.escalations VALUES ('0647a0b529830704fcba83e82bd626b2', 'u1', '0647a0b3f85606f4d2ddcbbde72fb292', 'agent', 'f0ed9f4d6a27c8deb7f237fee842d15e', 'glim', 'user', 'agent', 'landlord', 'table reservation', 'low_confidence', 'Your earlier answers do not make Ariel sure enough of what you would say.', 'http://127.0.0.1:8000/questions/0647a0b529830704fcba83e82bd626b2', 'pending', '{"task":"rent a flat"}', '2026-01-05 09:30:20+00', '2026-01-06 09:30:20+00', NULL, NULL, NULL, false, false, true, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.jobs VALUES ('u1', 'webhook', '0647a0b529830354c5239298826492b6', '{"type":"escalation.created","timestamp":"2026-01-05T09:30:20Z","data":{"escalation_id":"0647a0b5298302110f2caf32a59407bf","user_id":"u1","url":"http://127.0.0.1:8000/questions/0647a0b5298302110f2caf32a59407bf"}}', '2026-01-05 09:30:20+00', '2026-01-05 09:30:20+00', 0, NULL, NULL);
INSERT INTO public.jobs VALUES ('u1', 'webhook', '0647a0b5298304b529e55a1284652eb6', '{"type":"escalation.resolved","timestamp":"2026-01-05T09:30:20Z","data":{"escalation_id":"0647a0b5298302110f2caf32a59407bf","user_id":"u1","url":"http://127.0.0.1:8000/questions/0647a0b5298302110f2caf32a59407bf"}}', '2026-01-05 09:30:20+00', '2026-01-05 09:30:20+00', 0, NULL, NULL);
INSERT INTO public.jobs VALUES ('u1', 'webhook', '0647a0b52983089348889c06a275a1ac', '{"type":"escalation.created","timestamp":"2026-01-05T09:30:20Z","data":{"escalation_id":"0647a0b529830704fcba83e82bd626b2","user_id":"u1","url":"http://127.0.0.1:8000/questions/0647a0b529830704fcba83e82bd626b2"}}', '2026-01-05 09:30:20+00', '2026-01-05 09:30:20+00', 0, NULL, NULL);
INSERT INTO public.jobs VALUES ('u1', 'build', '', NULL, '2026-01-05 09:30:20+00', '2026-01-05 09:30:20.3+00', 0, NULL, NULL);
INSERT INTO public.judgments VALUES ('0647a0b3f8560b529ed2e2a30cea0134', 'u1', 1, 'e19836a33e34d7f16430cf3b126cf80d', 'phone number', 'user', 'agent', 'restaurant', 'table reservation', 'inappropriate', 'superseded', 'direct', '2026-01-05 09:30:00+00', NULL, NULL, NULL, NULL);
INSERT INTO public.judgments VALUES ('0647a0b3f85610b09c558d43f30fbb4a', 'u1', 2, 'e19836a33e34d7f16430cf3b126cf80d', 'phone number', 'user', 'agent', 'restaurant', 'table reservation', 'appropriate', 'standing', 'direct', '2026-01-05 09:30:00+00', NULL, NULL, NULL, NULL);
INSERT INTO public.judgments VALUES ('0647a0b3f85613dd9451629b85db79f4', 'u1', 3, 'd517f5187b891ee946612d56a7646021', 'age', 'user', 'agent', 'gym', 'table reservation', 'appropriate', 'revoked', 'direct', '2026-01-05 09:30:00+00', 4, NULL, NULL, NULL);
INSERT INTO public.judgments VALUES ('0647a0b3f85618d65f44c21738854ce3', 'u1', 5, 'aec2ffc85073b420b7b2bfaec2fae2b2', 'Größe, ''quoted'' 100% \ 🙂', 'user', 'agent', 'tailor', 'table reservation', 'inappropriate', 'standing', 'direct', '2026-01-05 09:30:00+00', NULL, NULL, NULL, NULL);
INSERT INTO public.judgments VALUES ('0647a0b3f8561bb774a8ac8fa4803eb4', 'u1', 6, '0a68221daf181c4eaca47532bb60c046', 'home address', 'user', 'agent', 'courier', 'table reservation', 'appropriate', 'standing', 'direct', '2026-01-05 09:30:00+00', NULL, NULL, NULL, NULL);
INSERT INTO public.judgments VALUES ('0647a0b3f8561e0345042a7f25fe4e77', 'u1', 7, 'd1716aebb4f056e3300d3cda768abc1e', 'city', 'user', 'agent', 'courier', 'table reservation', 'inappropriate', 'standing', 'direct', '2026-01-05 09:30:00+00', NULL, NULL, NULL, NULL);
INSERT INTO public.judgments VALUES ('0647a0b3f85621cf4c0aacb8716c2a5e', 'u1', 8, 'c29d0863ddf893d584c9cdfd85644b76', 'city', 'user', 'agent', 'landlord', 'table reservation', 'inappropriate', 'standing', 'direct', '2026-01-05 09:30:00+00', NULL, NULL, NULL, NULL);
INSERT INTO public.kept VALUES ('u1', '0647a0b3f8561bb774a8ac8fa4803eb40647a0b3f8561e0345042a7f25fe4e77');
INSERT INTO public.keys VALUES ('0647a0b3f85607f3213ae57ebd70100a', 'u1', '7859bf2a224efc09912134d6f55c2239e908fb30128c5f99b3daae0d014b2f0a', 'user', 'lost', true, '2026-01-05 09:30:00+00', '2026-01-05 09:30:00+00', NULL, NULL, 'c7d7', NULL);
INSERT INTO public.keys VALUES ('0647a0b3f85606f4d2ddcbbde72fb292', 'u1', 'd469f4b47f53e526c019299054ffad1e3b651ab4d0b81b5c46e225e775690356', 'agent', 'agent', true, '2026-01-05 09:30:00+00', NULL, NULL, NULL, '7ed4', '2026-01-05 09:30:20+00');
INSERT INTO public.mappings VALUES ('u1', '20ff2e00279989b5c6360806e4d6cd3c69942598b441d6726813b51aa6f33082', '0647a0b490ec8280ba294e1a98018287', 'data_type', 'glim', 3, '2026-01-05 09:30:22+00');
INSERT INTO public.ontologies VALUES ('u1', 1, 'fit', NULL, NULL, '2026-01-05 09:30:10+00', '\x789ced584b8edb4610bd4a4340301b5a20a9ffec9cc008b2b2816437168c1659921a43b2e9eea6c682319bdc222bdf2217f0857284bc6a921a9223c51e385e24989586cdeefabc7a55fd381f47d239e5aa94ece8fae3a8b264f877a3249e5f84e3e972158c0ed228592434ba0ec7f34530ca649a92f10752e9e43b772c891f4c55ecfc6aa2dc917f1d997c745d3fe2181d281b5dcf82914db4216f7fb15c76ed47e368b9b80f463bf3f94f6b291057ef2bed28bd125118fe20debe157f7dfae3f78ee99fb1f1f3a78b1b4f4ea75da7d3d5bcef74b15cc1e95ee724909a216b3b2e7acbe70d46abbebdd93486bd72af0b1245956f6a501b7bbde593bdf8642f1caf16d3bebde574760f834e972af1a1653a914ee9c27b8f23d424d1859389e3e3d122f210eaaaec54e3e645349e23710ff17a98ed0d966771e0435f0f43bf0164f132f071ac39105f754b455a2776aabbdc51e13aa9d6cf67728cc661dce7d5225af653b4946debf4a6d35e3a8d931bbc9a4751e08f3e44652851a56ac27820a4ae8cea55a15db950d0d9a0a251bcbc67e21769a64ddab1735a3a6f681e0f0ccd679c8d930a873a669a85f34db21c1aa9f98aca395919d983bcb3783236e9702b5ccdbec02dbbd70c34b64ee39a2675199ac63cb1aa85f48619370d3c46eb2e465ca105b8e9935e3f247dd3b4a0cf63ddcfe311d51cd66daeac05dbdf954615286fd69f360fe7c546eb5b55ec7ac06e3212d842e650b7cc8542f5090982cee23e2e88c41f3b43c993db2129b1ab204afd26fe83527f3e8c27fe1da66e6254c9613d9ea611a2ff252f3168752133b145775be1f6d2092b8fa2a00f4e382d0aedf6702de446574ec8e288c60d84ad92bd90bc9dc41d49fc18a10d5e0b599657561c60154ec70023869bdfa4756403bc4ffd9194b85656e8ad90c2497b2be0758fb70f96a5283379cc9475de308e640a568fc2a99cd8ee04765ff14a8a68558a8e545bf0c57a27c8451d3096baf60a991387202887f37634b1f512e189b232c95e5ab26c7c0ae36f5a64725c616cd8eea5a154dc29b71796a75b82e7ae07c04b9cd34619b7872b6cc830c4a4c76667645a1b9fc1f8af54588518a9b5deb5d31d9d81002535479e53aaeaa91c880dd0a06d1dbc5107f69b63334697f730f71e1243ae86e30e5505278d483559916bcb689b5ca8ada00fa5b6d4011e60d83bf4177b4efd69a49936b3da7bac03c940fa84f78d478f273673eb75413c630301c68012fa0ee4e0d15ad3400a5b6ac8811a7fe30a322d5b7eca1011f898ab0c054cea27cc82226d28541abd25dfb11224023199565ae08ada321192133fde904633fb33aab0ac437c2bd42544040e6f98dc86320facddabb2892eaddcb165c28f955548c63285b9cf55422dcdde5752e16284cf53695f57ce2ad62fb51bbc269e209eed20bf320c455ba59729cae294f50c6010c5c6e8db9a0f3c9a762da3b96dca6a93a9e401efde5df40cf97786fcf24dc1d0bffa5062a3720c09faa0995a984168149ecc2dd22fd9890600566e6957716bf99d19edb0b38560e277fac9e827b20fc5cf2371877bc8a2910b6ab182497422cf99a368ca2b792adf722ca972cd209ef9ad9825399944c1d969af4faa1bd26986607e050d06cde429749b61c087798c001dc083c16ff401ecf03a0c4345d50212fa3bcb705316559605a30d266c86ca7aa1f58f5f06d150a4868bf82b3e0dfe7565df574a936820b7c2e53729fbd9507a2da78ba74afbaefc9a4f7adf3bf1389a5c52f60c714fd7878b594f750c143c2ba7b9574e8b730a3ec29716bbfb16011f7504fc6c31803a0ea30b0a3e1c48c78e828fbd3ec4d12f29f8a72866185c4dcef1e0a99f01e1647eaefa5f2dbc7bc6e27ec33c2e7d23bccf00d655ce4c719fcf3ae869f06ef1078aba57faef28a87bdf19f1e0c37e1e5dd6d3c37c7b7aba4b91737a1af93dcbe96739fd2ca7ffc7daee594e3fcbe9ff869c9e5f90d3f533a62ecf1fbe9d60a32a0c49dc605b9821becdf3bc2afc3f6b79f7fd13b7ff0d742dead8', NULL);
INSERT INTO public.ontologies VALUES ('u1', 2, 'llm', 'fake', '1', '2026-01-05 09:30:20+00', '\x789ced5acb8ee4b615fd15a28060367241d45bb3730223c8ca069c5dbb316049ac2ea2f53249754fc1e84dfe222bff457ec03f944fc8bd945425b2a47eb8671c24a8558f74c9cbfb383c22cfd42f1ba6b5d07dc9d5e6e32f9b5e71897f7782c1f337fe36ca726ff3c0a4604dc1371ffd6d927a9b8a9525976642c934fba48f1dc707d93777e66d21f411ff6a2eebcdc7e111a6f1075e6d3ec6de4615ade4c67f9a6573ff744bb3f4c9dbdcc9dffea514f7c8879ffb56f3f203a1beff27f2d34fe4dfbffef31f33d77f8581bffdba3af0b468345f34ca137bd134cb61d1435b7302a949aed46c09ebf5b2439adbfee228007fdda16d3869fa7a371475f467bd3ef90b4efefc6d9e46b6bf2c8a9fc0a16e3b5198d0aab6605ab48d593da0d093a26d342b344ea72935256cfb6ed68d9b6fe83681c44d896fdd6c6fe0751c7826f45b37f41b28599079268e5b0cc4745df1a61c123bf59dddf146cf521d9e1772a45b3fb07195d2cc4e51f16a3fa41745563ae32237604a28f5ccd473549217a21363186740b6bd145617a6372b0d8d9d8ed2207b42e03765d5ca72e6e7f46ad95112388e9218b3d14cc0a4999bf1c5f226c95c27035ea1739af59259259fbd3c390b67d8f2f3f8056ca9438b8586a15130c06468c3b8314fa89a4a7a83888b3c53a3db798db0432960d3247d7b4efa66dc82268f5b3b8f0ba86978af6aa114a0fd53274503edad6cb639cf27bbb6bd17cd9d55d85dc5090ce1f261d8322b8db20109008d03bb2e108999b600c9d3b22e286154c3796906e13f7869e6fb41686cc0ba85141d8675c9a614a2ff5bdd01d1b60dabc81e76b722fac03451ec481afe5913dd92a6d507589ab05ddb6bc29a236c5c8fa8be381086c33979e40cfe48d24a3013d6751f147900afb0e8168a11c0327f674a73e581bd34534a8ebd52a4dd13463453f704563d80f5ec9991ae62c74a286d1cc3944a80d723d1a2e6e83704bfdfe19b12a21525ec48b107bc28b308e4221e8096e6fe1a56730c81f01a169fa809bd77101ee97a591c98e20a9d47e0fc87a932357cc2d0b13a30c94bf228f4812864b7029ee72b407939e6b413521f60291850018931539b3bc9cac1790cce7fe48d1210239fbccffdcca9d32300c91623af79290656f6c80eaac1f743f0523ce0ba350c06ea322b24668542723d94e311ba0a9894a46cb92275abb0dab226624ff8e7ae557c567828867a84fd852b976636a4598e5c6d561c02a900f4058edb6e2e191bb1f57dc391633d02880148b48f000ea4d601068ca8ae85e3c0507fa91b2e27b4fca58288008fb5a8a081c5f0045cd09423843ad9eeb9d9b10c4004c04458b5043e517b044271c2c70fbc85cd6ce68846e139c46c85a1851081060b825bf2ca14561d44374657f6fa3821e1cfbd12908c4208e33e17059f60f673cf047c1861cd536bbfefb512787e199601334706316807f00b89a598baf46d096dd14219046011c94eb6f7031e909aee2644e3b6e9fa5d258a73bdad6fd1b5e45fb9e4eb5f0a2cfd779f3b1828349604f6c1c85ac041b0519099a74a7f8b8bb45000c5f6fcaec7ad654656fc0e464e2508cd48c38c86914d28868fc8237c87146ce4864fb50297b01391678e646c2f4356bec7584aa147228ecd50e0929acb42c062a7b126a97948270e01fef2c61a8cccd3b453861e4e461a81ea407980f865fb00e830e7302015311c20e1fc5d55b5f9fa48b6375015f095daf84994327f17e53e2fb220f3772cc8234e599ef9149e5308a16e4bfc206ef6ec9ec323f8af3bfd69fcb6c07bba79c527ee47cd3b42110927d3d40b630a2e4ce1640a2f4cd1648a2e4cf1648a2f4cc9644a1cd332713a110fc69598cfc685a8cfc685b8cfc685c8cfc685d827e32a0d39099cec2b3958f685342cfb4226967d2119cbbe90cfccfee2363fa7b63cee32c5f57176aaebe3ec94d7c7d9a9af8fb34bb0360ef7b439c85e6eabe1c217be7c8d0edd6b60e85efdc2cb2d30debfc245789d6e05e1fc2610da87fcf07c17089f3fe22f9cec8793339cdb60c9e2e8e48ed714ea440cc7edcb48fd6d9c04eb4bc31ca4cc67a59130491c690465852fa88de491230304c9d7974622e71a94e6d15ba591f97533881da9254ea3f7482359963ad7571a3e238de0c5d49246b264451a09f1d2192497c208f601efaa10f8a23092a011a2788f3032af5894458e3212ad2923340bd7949128ce3c33f58b2b2381a31fd024fd7dca8823fc619aaf10462c1f69b888d6df258c0441f802b2cec2088065268c048edc36174628c20a4a74218cc471e899a45d6124cb3d93c782306241ed8f1246c2d869949f65abc2888b484b18996372491881c2fac993b1ede0a25fc105c3a0fa5916a6ae56eaa7c12b58f88bb3a82dd885d451fdfcec5d0273ec2a805994be9546e7604f42aba9c1769d45b1c41687fa696cf5f8822fa3c0e0344a97f892669987cbbd872ee94c478e53a7d4814f57e8d27714cc195d0646a684a92fd1e55b845b7098874b38782be7fa61b2d4fd57d39ce52cb037cc65eb479a5b28d89ca710e2269f5bcf62bc79f31dfeb25aff15e9cb92bb0387bd12ba2eebbaf95aec3587c8327bd1abaa7b5575afaaeeffb1c4785575afaaeeff86aa9b5c55ddabaa7b5575afaaee55d57d9baa4ba92b2764ff0d39c196b9a823732561fc1e51d6f7dddf00e5f97bd484388bed2ba51fd167e48428b735d9e7d58430c59fa541844b6a42107b66b52ff3ab347f9b87a1ab26ac89af7e6ccb2033358186c355f145f1f56d6ac2c54fb70618bc424db09a7f2126e46ffa3199ad4c64c90b9d9fa9094ec1e66a421aa3ea09f9386ac2bcf98e9a60b5fe0f5213a8fbbf19c933628293ae2526cc11b2262644ae14daf455057ba0977877c4e160ed1bc9194cd8c3119063edeaba6fcc8702473fbd71f87f00c1756e57', NULL);
INSERT INTO public.parties VALUES ('u1', '0647a0b529830b6639c0a8c7d2d8a4d6', 'Corner Deli', '["deli.example"]', 'cafe', '2026-01-05 09:30:20+00');
INSERT INTO public.receipts VALUES ('of u1', 'u1', '\x7365616c6564', '2026-01-05 10:30:20+00');
INSERT INTO public.reviews VALUES ('u1', '0647a0b529830abc912f9a4c1509cc02', 'open', '0647a0b529830944475c9cc78946a078', 'agent', '29ccd57b1d8515e78c2de491916b6716', 'home address', 'user', 'agent', 'landlord', 'table reservation', 'deny', 1, NULL, '2026-01-05 09:30:20+00');
INSERT INTO public.rule_book VALUES ('0647a0b529830f9051a9b6007dd17ee2');
INSERT INTO public.rules VALUES ('0647a0b529830e8cb2fe81c010eb6562', 'No passwords', 'deny', 'password', NULL, NULL, '[]', '2026-01-05 09:30:20+00');
INSERT INTO public.sessions VALUES ('0647a0b5298311ccde3c9d50815641bd', 'u1', 'environment', '34bf0bcb71a0454d87b935e76691ce0c4774b5826ec4cfcbc58e875bf246af25', true, '2026-01-05 09:30:20+00', '2026-01-19 09:30:20+00', NULL);
INSERT INTO public.users VALUES ('u1', 'made-up errands', 'balanced', 'vote', '2026-01-05 09:30:00+00', '0647a0b529830c1eb84b37c10c8bf7f2', 2, '666e72f738b172d0', '[{"id": "0647a0b3f85608a3860aa7a156ca48e5", "parameter": "data_type", "term": "calendar", "level": 5}]', NULL, NULL, 10, 9, '0647a0b529830d56eb25246dbfc13c3e', 2, 0, false, true);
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
