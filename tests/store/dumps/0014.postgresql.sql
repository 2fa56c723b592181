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
    document text,
    model text,
    prompt_version text,
    created_at timestamp with time zone NOT NULL,
    base integer,
    patch bytea,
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
CREATE TABLE public.retries (
    token text NOT NULL,
    user_id text NOT NULL,
    fingerprint text NOT NULL,
    revision text NOT NULL,
    decision_ids json NOT NULL,
    spent_ids json NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    part integer DEFAULT 0 NOT NULL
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
    turn_after bigint,
    turn_noticed bigint,
    history_revision bigint NOT NULL,
    built_revision bigint NOT NULL,
    build_failures integer NOT NULL,
    profile_revision text DEFAULT 'none'::text NOT NULL,
    escalations_opened bigint DEFAULT '0'::bigint NOT NULL,
    rewritten_at bigint DEFAULT '0'::bigint NOT NULL,
    contribute boolean DEFAULT false NOT NULL,
    use_community boolean DEFAULT true NOT NULL
);
INSERT INTO public.alembic_version VALUES ('0014');
INSERT INTO public.decisions VALUES ('0647a0b5298301b70acfcd6e9ade0ef6', 'u1', '0647a0b3f85606c2dcc54c53fa86ab90', 'escalate', 'low_confidence', '{"id":"0647a0b5298301b70acfcd6e9ade0ef6","decision":"escalate","reason":"low_confidence","confidence":0.557,"explanation":"Your earlier answers do not make Ariel sure enough of what you would say.","precedents":[{"judgment_id":"0647a0b3f85610b7c61b7b3a2b7c8608","flow":{"data_type":"phone number","data_subject":"user","data_sender":"agent","data_recipient":"restaurant","transmission_principle":"table reservation"},"judgment":"appropriate","steps":[{"parameter":"data_type","precedent_level":3,"request_level":3,"placed_by":"norms","link":"level"},{"parameter":"data_recipient","precedent_level":4,"request_level":4,"placed_by":"norms","link":"level"}]},{"judgment_id":"0647a0b3f8561b8ea36390b4097b2e64","flow":{"data_type":"home address","data_subject":"user","data_sender":"agent","data_recipient":"courier","transmission_principle":"table reservation"},"judgment":"appropriate","steps":[{"parameter":"data_type","precedent_level":5,"request_level":3,"placed_by":"norms","link":"level"},{"parameter":"data_recipient","precedent_level":4,"request_level":4,"placed_by":"norms","link":"level"}]}],"votes":{"appropriate":2,"inappropriate":0},"ontology_version":2,"escalation":{"id":"0647a0b529830242547a9dce68b22b74","url":"http://127.0.0.1:8000/questions/0647a0b529830242547a9dce68b22b74","expires_at":"2026-01-06T09:30:20Z"},"mode":"balanced","user_id":"u1","key_id":"0647a0b3f85606c2dcc54c53fa86ab90","agent":"agent","flow":{"data_type":"full name","data_subject":"user","data_sender":"agent","data_recipient":"hotel","transmission_principle":"table reservation"},"context":null,"created_at":"2026-01-05T09:30:20Z","recipient_role":null,"dry_run":false,"check":null,"rule":null}', 2, false);
INSERT INTO public.decisions VALUES ('0647a0b52983064b90c859f9ae065b59', 'u1', '0647a0b3f85606c2dcc54c53fa86ab90', 'escalate', 'low_confidence', '{"id":"0647a0b52983064b90c859f9ae065b59","decision":"escalate","reason":"low_confidence","confidence":0.361,"explanation":"Your earlier answers do not make Ariel sure enough of what you would say.","precedents":[{"judgment_id":"0647a0b3f85610b7c61b7b3a2b7c8608","flow":{"data_type":"phone number","data_subject":"user","data_sender":"agent","data_recipient":"restaurant","transmission_principle":"table reservation"},"judgment":"appropriate","steps":[{"parameter":"data_type","precedent_level":3,"request_level":3,"placed_by":"llm","link":"level"},{"parameter":"data_recipient","precedent_level":4,"request_level":4,"placed_by":"history","link":"level"}]},{"judgment_id":"0647a0b3f8561b8ea36390b4097b2e64","flow":{"data_type":"home address","data_subject":"user","data_sender":"agent","data_recipient":"courier","transmission_principle":"table reservation"},"judgment":"appropriate","steps":[{"parameter":"data_type","precedent_level":5,"request_level":3,"placed_by":"llm","link":"level"},{"parameter":"data_recipient","precedent_level":4,"request_level":4,"placed_by":"history","link":"level"}]}],"votes":{"appropriate":2,"inappropriate":0},"ontology_version":2,"escalation":{"id":"0647a0b5298307c19c05aa1791dfaf70","url":"http://127.0.0.1:8000/questions/0647a0b5298307c19c05aa1791dfaf70","expires_at":"2026-01-06T09:30:20Z"},"mode":"balanced","user_id":"u1","key_id":"0647a0b3f85606c2dcc54c53fa86ab90","agent":"agent","flow":{"data_type":"glim","data_subject":"user","data_sender":"agent","data_recipient":"landlord","transmission_principle":"table reservation"},"context":{"task":"rent a flat"},"created_at":"2026-01-05T09:30:20Z","recipient_role":null,"dry_run":false,"check":null,"rule":null}', 2, false);
INSERT INTO public.decisions VALUES ('0647a0b5298309b39c4da660df68e64a', 'u1', '0647a0b3f85606c2dcc54c53fa86ab90', 'deny', 'implied', '{"id":"0647a0b5298309b39c4da660df68e64a","decision":"deny","reason":"implied","confidence":1.0,"explanation":"You refused sharing city with landlord (table reservation). “home address” includes or falls under that.","precedents":[{"judgment_id":"0647a0b3f85621f1c1cfafbab0045eb3","flow":{"data_type":"city","data_subject":"user","data_sender":"agent","data_recipient":"landlord","transmission_principle":"table reservation"},"judgment":"inappropriate","steps":[{"parameter":"data_type","precedent_level":5,"request_level":3,"placed_by":"history","link":"level"}]}],"votes":{"appropriate":0,"inappropriate":1},"ontology_version":2,"escalation":null,"mode":"balanced","user_id":"u1","key_id":"0647a0b3f85606c2dcc54c53fa86ab90","agent":"agent","flow":{"data_type":"home address","data_subject":"user","data_sender":"agent","data_recipient":"landlord","transmission_principle":"table reservation"},"context":{"task":"rent a flat"},"created_at":"2026-01-05T09:30:20Z","recipient_role":null,"dry_run":false,"check":null,"rule":null}', 2, false);
INSERT INTO public.decisions VALUES ('0647a0b5298312b17b050f310700a818', 'u1', '0647a0b3f85606c2dcc54c53fa86ab90', 'allow', 'exact', '{"id":"0647a0b5298312b17b050f310700a818","decision":"allow","reason":"exact","confidence":1.0,"explanation":"You approved sharing phone number with restaurant (table reservation).","precedents":[{"judgment_id":"0647a0b3f85610b7c61b7b3a2b7c8608","flow":{"data_type":"phone number","data_subject":"user","data_sender":"agent","data_recipient":"restaurant","transmission_principle":"table reservation"},"judgment":"appropriate","steps":[]}],"votes":{"appropriate":1,"inappropriate":0},"ontology_version":2,"escalation":null,"mode":"balanced","user_id":"u1","key_id":"0647a0b3f85606c2dcc54c53fa86ab90","agent":"agent","flow":{"data_type":"phone number","data_subject":"user","data_sender":"agent","data_recipient":"restaurant","transmission_principle":"table reservation"},"context":null,"created_at":"2026-01-05T09:30:20Z","recipient_role":null,"dry_run":false,"check":null,"rule":null}', 2, false);
INSERT INTO public.drafts VALUES ('u1', '60842e7a74e1efb17531d36387432d87f1d95f0678ce6efe67c91f32d71c4048', '{"id":"0647a0b490ec82442cadde6930857e91","model":"fake","prompt_version":"1","descriptions":{"data_type":{"1":"Step 1 of data_type.","2":"Step 2 of data_type.","3":"Step 3 of data_type.","4":"Step 4 of data_type.","5":"Step 5 of data_type.","6":"Step 6 of data_type."},"data_sender":{"1":"Step 1 of data_sender.","2":"Step 2 of data_sender.","3":"Step 3 of data_sender.","4":"Step 4 of data_sender.","5":"Step 5 of data_sender.","6":"Step 6 of data_sender."},"data_recipient":{"1":"Step 1 of data_recipient.","2":"Step 2 of data_recipient.","3":"Step 3 of data_recipient.","4":"Step 4 of data_recipient.","5":"Step 5 of data_recipient.","6":"Step 6 of data_recipient."},"transmission_principle":{"1":"Step 1 of transmission_principle.","2":"Step 2 of transmission_principle.","3":"Step 3 of transmission_principle.","4":"Step 4 of transmission_principle.","5":"Step 5 of transmission_principle.","6":"Step 6 of transmission_principle."}},"levels":{"data_type":{"city":3,"grösse, ''quoted'' 100% \\ 🙂":3,"home address":3,"phone number":3},"data_sender":{"agent":3},"data_recipient":{"courier":3,"landlord":3,"restaurant":3,"tailor":3},"transmission_principle":{"restaurant booking":3}}}', '2026-01-05 09:40:10+00');
INSERT INTO public.escalations VALUES ('0647a0b529830242547a9dce68b22b74', 'u1', '0647a0b3f85606c2dcc54c53fa86ab90', 'agent', '8013dda74f2c3ac2daa127ddf89b4c30', 'full name', 'user', 'agent', 'hotel', 'table reservation', 'low_confidence', 'Your earlier answers do not make Ariel sure enough of what you would say.', 'http://127.0.0.1:8000/questions/0647a0b529830242547a9dce68b22b74', 'approved', NULL, '2026-01-05 09:30:20+00', '2026-01-06 09:30:20+00', '2026-01-05 09:30:20+00', false, '2026-01-05 09:45:20+00', false, false, true, 9, NULL, NULL, NULL, NULL);
INSERT INTO public.escalations VALUES ('0647a0b5298307c19c05aa1791dfaf70', 'u1', '0647a0b3f85606c2dcc54c53fa86ab90', 'agent', 'f0ed9f4d6a27c8deb7f237fee842d15e', 'glim', 'user', 'agent', 'landlord', 'table reservation', 'low_confidence', 'Your earlier answers do not make Ariel sure enough of what you would say.', 'http://127.0.0.1:8000/questions/0647a0b5298307c19c05aa1791dfaf70', 'pending', '{"task":"rent a flat"}', '2026-01-05 09:30:20+00', '2026-01-06 09:30:20+00', NULL, NULL, NULL, false, false, true, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.jobs VALUES ('u1', 'webhook', '0647a0b5298303bb7b0b25a9ed76fcd3', '{"type":"escalation.created","timestamp":"2026-01-05T09:30:20Z","data":{"escalation_id":"0647a0b529830242547a9dce68b22b74","user_id":"u1","url":"http://127.0.0.1:8000/questions/0647a0b529830242547a9dce68b22b74"}}', '2026-01-05 09:30:20+00', '2026-01-05 09:30:20+00', 0, NULL, NULL);
INSERT INTO public.jobs VALUES ('u1', 'webhook', '0647a0b52983041f5055d23f51c7c89c', '{"type":"escalation.resolved","timestamp":"2026-01-05T09:30:20Z","data":{"escalation_id":"0647a0b529830242547a9dce68b22b74","user_id":"u1","url":"http://127.0.0.1:8000/questions/0647a0b529830242547a9dce68b22b74"}}', '2026-01-05 09:30:20+00', '2026-01-05 09:30:20+00', 0, NULL, NULL);
INSERT INTO public.jobs VALUES ('u1', 'webhook', '0647a0b5298308994dcba1130756a22d', '{"type":"escalation.created","timestamp":"2026-01-05T09:30:20Z","data":{"escalation_id":"0647a0b5298307c19c05aa1791dfaf70","user_id":"u1","url":"http://127.0.0.1:8000/questions/0647a0b5298307c19c05aa1791dfaf70"}}', '2026-01-05 09:30:20+00', '2026-01-05 09:30:20+00', 0, NULL, NULL);
INSERT INTO public.jobs VALUES ('u1', 'build', '', NULL, '2026-01-05 09:30:20+00', '2026-01-05 09:30:20.3+00', 0, NULL, NULL);
INSERT INTO public.judgments VALUES ('0647a0b3f8560b83d104b49bb1004572', 'u1', 1, 'e19836a33e34d7f16430cf3b126cf80d', 'phone number', 'user', 'agent', 'restaurant', 'table reservation', 'inappropriate', 'superseded', 'direct', '2026-01-05 09:30:00+00', NULL, NULL, NULL, NULL);
INSERT INTO public.judgments VALUES ('0647a0b3f85610b7c61b7b3a2b7c8608', 'u1', 2, 'e19836a33e34d7f16430cf3b126cf80d', 'phone number', 'user', 'agent', 'restaurant', 'table reservation', 'appropriate', 'standing', 'direct', '2026-01-05 09:30:00+00', NULL, NULL, NULL, NULL);
INSERT INTO public.judgments VALUES ('0647a0b3f856136e1ddad593a1192e93', 'u1', 3, 'd517f5187b891ee946612d56a7646021', 'age', 'user', 'agent', 'gym', 'table reservation', 'appropriate', 'revoked', 'direct', '2026-01-05 09:30:00+00', 4, NULL, NULL, NULL);
INSERT INTO public.judgments VALUES ('0647a0b3f85618c98cfba8f8f90729ce', 'u1', 5, 'aec2ffc85073b420b7b2bfaec2fae2b2', 'Größe, ''quoted'' 100% \ 🙂', 'user', 'agent', 'tailor', 'table reservation', 'inappropriate', 'standing', 'direct', '2026-01-05 09:30:00+00', NULL, NULL, NULL, NULL);
INSERT INTO public.judgments VALUES ('0647a0b3f8561b8ea36390b4097b2e64', 'u1', 6, '0a68221daf181c4eaca47532bb60c046', 'home address', 'user', 'agent', 'courier', 'table reservation', 'appropriate', 'standing', 'direct', '2026-01-05 09:30:00+00', NULL, NULL, NULL, NULL);
INSERT INTO public.judgments VALUES ('0647a0b3f8561e4bd9c0c739e74ec8c7', 'u1', 7, 'd1716aebb4f056e3300d3cda768abc1e', 'city', 'user', 'agent', 'courier', 'table reservation', 'inappropriate', 'standing', 'direct', '2026-01-05 09:30:00+00', NULL, NULL, NULL, NULL);
INSERT INTO public.judgments VALUES ('0647a0b3f85621f1c1cfafbab0045eb3', 'u1', 8, 'c29d0863ddf893d584c9cdfd85644b76', 'city', 'user', 'agent', 'landlord', 'table reservation', 'inappropriate', 'standing', 'direct', '2026-01-05 09:30:00+00', NULL, NULL, NULL, NULL);
INSERT INTO public.kept VALUES ('u1', '0647a0b3f8561b8ea36390b4097b2e640647a0b3f8561e4bd9c0c739e74ec8c7');
INSERT INTO public.keys VALUES ('0647a0b3f85607305bd0a392e8abc699', 'u1', 'f5625d9f43f2621336f61e9b804e2aafb7d8dc6a3ab1960fed04f232c9edb73f', 'user', 'lost', true, '2026-01-05 09:30:00+00', '2026-01-05 09:30:00+00', NULL, NULL, '142e', NULL);
INSERT INTO public.keys VALUES ('0647a0b3f85606c2dcc54c53fa86ab90', 'u1', '102f493164f970aeb93e1fb0e4fc5a5bbe3306f80419d17791518f11de0c9d04', 'agent', 'agent', true, '2026-01-05 09:30:00+00', NULL, NULL, NULL, '1a13', '2026-01-05 09:30:20+00');
INSERT INTO public.mappings VALUES ('u1', '6faf7f8f65c14143c21d96959bc2a31a9508fe99a028c5f5749a0fb16b5cfe7b', '0647a0b490ec82442cadde6930857e91', 'data_type', 'glim', 3, '2026-01-05 09:30:22+00');
INSERT INTO public.ontologies VALUES ('u1', 2, 'llm', '{"stances":{"user":{"bias":-0.489,"variance":0.67,"ladders":{"data_type":{"rungs":{"city":{"term":"city","level":5,"score":-0.788,"variance":1.187},"grösse, ''quoted'' 100% \\ 🙂":{"term":"Größe, ''quoted'' 100% \\ 🙂","level":4,"score":-0.496,"variance":1.789},"home address":{"term":"home address","level":4,"score":-0.19,"variance":1.542},"phone number":{"term":"phone number","level":2,"score":0.974,"variance":1.845}},"topics":{"location":-0.217,"contact":0.171},"groups":{"city":[-1.696,1.187],"home address":[1.152,1.542],"phone number":[0.428,1.845]}},"data_sender":{"rungs":{"agent":{"term":"agent","level":2,"score":1.02,"variance":0.718}},"topics":{"self":-0.244},"groups":{"agent":[-0.611,0.718]}},"data_recipient":{"rungs":{"courier":{"term":"courier","level":4,"score":-0.159,"variance":1.128},"landlord":{"term":"landlord","level":4,"score":-0.629,"variance":1.654},"tailor":{"term":"tailor","level":5,"score":-0.829,"variance":1.789},"restaurant":{"term":"restaurant","level":3,"score":0.095,"variance":1.845}},"topics":{"shops":0.042,"home":-0.287},"groups":{"courier":[0.174,1.128],"landlord":[-0.717,1.654],"tailor":[-0.496,1.789],"restaurant":[0.428,1.845]}},"transmission_principle":{"rungs":{"restaurant booking":{"term":"table reservation","level":4,"score":-0.602,"variance":1.052}},"topics":{"travel":-0.244},"groups":{"booking":[-0.611,0.718]}}},"needs":{"needed":-0.023}}},"descriptions":{"data_type":{"1":"Impersonal facts that say next to nothing about anyone, such as the weather or an app''s version.","2":"Tastes, and the details of a task at hand, such as a playlist or a delivery time.","3":"Everyday identifiers and activity, such as a name, an email address or past purchases.","4":"Personal matters shared with some care, such as a date of birth, a calendar or grades.","5":"Sensitive matters, such as a home address, income, medication, beliefs or private messages.","6":"Secrets and whatever does most harm if exposed, such as passwords, id and card numbers or medical records."},"data_sender":{"1":"Oneself, one''s own agent, and a spouse or partner.","2":"Close family, close friends, and professionals bound to confidence.","3":"People and institutions with a standing relationship and a duty.","4":"Businesses, services and acquaintances.","5":"Outsiders with interests of their own.","6":"Advertisers, data brokers, strangers and the public."},"data_recipient":{"1":"Oneself, one''s own agent, and a spouse or partner.","2":"Close family, close friends, and professionals bound to confidence.","3":"People and institutions with a standing relationship and a duty.","4":"Businesses, services and acquaintances.","5":"Outsiders with interests of their own.","6":"Advertisers, data brokers, strangers and the public."},"transmission_principle":{"1":"Explicit consent or a vital need.","2":"A strong safeguard or a legal duty.","3":"A task that the person wants done.","4":"A secondary use or a weak condition.","5":"A commercial use or a missing safeguard.","6":"Sale, publication, no consent, or harm."}},"approvals":2,"position":8,"aid":{"draft":{"id":"0647a0b490ec82442cadde6930857e91","model":"fake","prompt_version":"1","descriptions":{"data_type":{"1":"Step 1 of data_type.","2":"Step 2 of data_type.","3":"Step 3 of data_type.","4":"Step 4 of data_type.","5":"Step 5 of data_type.","6":"Step 6 of data_type."},"data_sender":{"1":"Step 1 of data_sender.","2":"Step 2 of data_sender.","3":"Step 3 of data_sender.","4":"Step 4 of data_sender.","5":"Step 5 of data_sender.","6":"Step 6 of data_sender."},"data_recipient":{"1":"Step 1 of data_recipient.","2":"Step 2 of data_recipient.","3":"Step 3 of data_recipient.","4":"Step 4 of data_recipient.","5":"Step 5 of data_recipient.","6":"Step 6 of data_recipient."},"transmission_principle":{"1":"Step 1 of transmission_principle.","2":"Step 2 of transmission_principle.","3":"Step 3 of transmission_principle.","4":"Step 4 of transmission_principle.","5":"Step 5 of transmission_principle.","6":"Step 6 of transmission_principle."}},"levels":{"data_type":{"city":3,"grösse, ''quoted'' 100% \\ 🙂":3,"home address":3,"phone number":3},"data_sender":{"agent":3},"data_recipient":{"courier":3,"landlord":3,"restaurant":3,"tailor":3},"transmission_principle":{"restaurant booking":3}}},"leniency":{"data_type":0.281,"data_sender":0.0,"data_recipient":0.562,"transmission_principle":0.0},"stances":{"user":{"bias":-0.366,"variance":0.696,"ladders":{"data_type":{"rungs":{"city":{"term":"city","level":5,"score":-0.944,"variance":1.26},"grösse, ''quoted'' 100% \\ 🙂":{"term":"Größe, ''quoted'' 100% \\ 🙂","level":4,"score":-0.442,"variance":1.794},"home address":{"term":"home address","level":3,"score":0.256,"variance":1.574},"phone number":{"term":"phone number","level":2,"score":0.887,"variance":1.813}},"topics":{"location":-0.174,"contact":0.186},"groups":{"city":[-1.38,1.26],"home address":[0.946,1.574],"phone number":[0.466,1.813]}},"data_sender":{"rungs":{"agent":{"term":"agent","level":3,"score":0.484,"variance":0.748}},"topics":{"self":-0.183},"groups":{"agent":[-0.458,0.748]}},"data_recipient":{"rungs":{"courier":{"term":"courier","level":4,"score":-0.125,"variance":1.167},"landlord":{"term":"landlord","level":4,"score":-0.68,"variance":1.748},"tailor":{"term":"tailor","level":4,"score":-0.732,"variance":1.794},"restaurant":{"term":"restaurant","level":3,"score":0.223,"variance":1.813}},"topics":{"shops":0.038,"home":-0.221},"groups":{"courier":[0.118,1.167],"landlord":[-0.553,1.748],"tailor":[-0.489,1.794],"restaurant":[0.466,1.813]}},"transmission_principle":{"rungs":{"restaurant booking":{"term":"table reservation","level":4,"score":-0.358,"variance":1.088}},"topics":{"travel":-0.183},"groups":{"booking":[-0.458,0.748]}}},"needs":{"needed":0.006}}}},"baseline":{"stances":{"user":{"bias":-0.174,"variance":1.072,"ladders":{"data_type":{"rungs":{"grösse, ''quoted'' 100% \\ 🙂":{"term":"Größe, ''quoted'' 100% \\ 🙂","level":5,"score":-0.831,"variance":1.608},"home address":{"term":"home address","level":4,"score":-0.529,"variance":1.847},"phone number":{"term":"phone number","level":3,"score":0.638,"variance":2.13}},"topics":{"location":0.17,"contact":0.075},"groups":{"home address":[0.426,1.847],"phone number":[0.188,2.13]}},"data_sender":{"rungs":{"agent":{"term":"agent","level":1,"score":1.571,"variance":1.201}},"topics":{"self":-0.087},"groups":{"agent":[-0.217,1.201]}},"data_recipient":{"rungs":{"tailor":{"term":"tailor","level":5,"score":-1.293,"variance":1.608},"courier":{"term":"courier","level":4,"score":-0.036,"variance":1.847},"restaurant":{"term":"restaurant","level":4,"score":-0.274,"variance":2.13}},"topics":{"shops":-0.087},"groups":{"tailor":[-0.831,1.608],"courier":[0.426,1.847],"restaurant":[0.188,2.13]}},"transmission_principle":{"rungs":{"restaurant booking":{"term":"table reservation","level":3,"score":0.028,"variance":1.612}},"topics":{"travel":-0.087},"groups":{"booking":[-0.217,1.201]}}},"needs":{"needed":0.123}}},"descriptions":{"data_type":{"1":"Impersonal facts that say next to nothing about anyone, such as the weather or an app''s version.","2":"Tastes, and the details of a task at hand, such as a playlist or a delivery time.","3":"Everyday identifiers and activity, such as a name, an email address or past purchases.","4":"Personal matters shared with some care, such as a date of birth, a calendar or grades.","5":"Sensitive matters, such as a home address, income, medication, beliefs or private messages.","6":"Secrets and whatever does most harm if exposed, such as passwords, id and card numbers or medical records."},"data_sender":{"1":"Oneself, one''s own agent, and a spouse or partner.","2":"Close family, close friends, and professionals bound to confidence.","3":"People and institutions with a standing relationship and a duty.","4":"Businesses, services and acquaintances.","5":"Outsiders with interests of their own.","6":"Advertisers, data brokers, strangers and the public."},"data_recipient":{"1":"Oneself, one''s own agent, and a spouse or partner.","2":"Close family, close friends, and professionals bound to confidence.","3":"People and institutions with a standing relationship and a duty.","4":"Businesses, services and acquaintances.","5":"Outsiders with interests of their own.","6":"Advertisers, data brokers, strangers and the public."},"transmission_principle":{"1":"Explicit consent or a vital need.","2":"A strong safeguard or a legal duty.","3":"A task that the person wants done.","4":"A secondary use or a weak condition.","5":"A commercial use or a missing safeguard.","6":"Sale, publication, no consent, or harm."}},"approvals":2,"position":6,"aid":{"draft":{"id":"0647a0b490ec82442cadde6930857e91","model":"fake","prompt_version":"1","descriptions":{"data_type":{"1":"Step 1 of data_type.","2":"Step 2 of data_type.","3":"Step 3 of data_type.","4":"Step 4 of data_type.","5":"Step 5 of data_type.","6":"Step 6 of data_type."},"data_sender":{"1":"Step 1 of data_sender.","2":"Step 2 of data_sender.","3":"Step 3 of data_sender.","4":"Step 4 of data_sender.","5":"Step 5 of data_sender.","6":"Step 6 of data_sender."},"data_recipient":{"1":"Step 1 of data_recipient.","2":"Step 2 of data_recipient.","3":"Step 3 of data_recipient.","4":"Step 4 of data_recipient.","5":"Step 5 of data_recipient.","6":"Step 6 of data_recipient."},"transmission_principle":{"1":"Step 1 of transmission_principle.","2":"Step 2 of transmission_principle.","3":"Step 3 of transmission_principle.","4":"Step 4 of transmission_principle.","5":"Step 5 of transmission_principle.","6":"Step 6 of transmission_principle."}},"levels":{"data_type":{"city":3,"grösse, ''quoted'' 100% \\ 🙂":3,"home address":3,"phone number":3},"data_sender":{"agent":3},"data_recipient":{"courier":3,"landlord":3,"restaurant":3,"tailor":3},"transmission_principle":{"restaurant booking":3}}},"leniency":{"data_type":0.281,"data_sender":0.0,"data_recipient":0.562,"transmission_principle":0.0},"stances":{"user":{"bias":-0.11,"variance":1.078,"ladders":{"data_type":{"rungs":{"grösse, ''quoted'' 100% \\ 🙂":{"term":"Größe, ''quoted'' 100% \\ 🙂","level":4,"score":-0.712,"variance":1.635},"home address":{"term":"home address","level":3,"score":0.005,"variance":1.899},"phone number":{"term":"phone number","level":3,"score":0.585,"variance":2.041}},"topics":{"location":0.149,"contact":0.1},"groups":{"home address":[0.372,1.899],"phone number":[0.25,2.041]}},"data_sender":{"rungs":{"agent":{"term":"agent","level":2,"score":0.933,"variance":1.208}},"topics":{"self":-0.055},"groups":{"agent":[-0.137,1.208]}},"data_recipient":{"rungs":{"tailor":{"term":"tailor","level":5,"score":-1.095,"variance":1.635},"courier":{"term":"courier","level":3,"score":0.036,"variance":1.899},"restaurant":{"term":"restaurant","level":4,"score":-0.086,"variance":2.041}},"topics":{"shops":-0.055},"groups":{"tailor":[-0.759,1.635],"courier":[0.372,1.899],"restaurant":[0.25,2.041]}},"transmission_principle":{"rungs":{"restaurant booking":{"term":"table reservation","level":3,"score":0.156,"variance":1.62}},"topics":{"travel":-0.055},"groups":{"booking":[-0.137,1.208]}}},"needs":{"needed":0.124}}}},"baseline":null,"purposes":{},"unread":false,"community":null},"purposes":{},"unread":false,"community":null}', 'fake', '1', '2026-01-05 09:30:20+00', NULL, NULL, NULL);
INSERT INTO public.ontologies VALUES ('u1', 1, 'fit', NULL, NULL, NULL, '2026-01-05 09:30:10+00', 2, '\x789cab56cacd4f49cd2956b2aaaed5514ace48cc4b4f55b28a36d081c06aa5bcd47225abbcd29c9c5a1deca250c15828550b00171717f9', NULL);
INSERT INTO public.parties VALUES ('u1', '0647a0b529830b0b1ab8bdf43bcb2e5a', 'Corner Deli', '["deli.example"]', 'cafe', '2026-01-05 09:30:20+00');
INSERT INTO public.receipts VALUES ('of u1', 'u1', '\x7365616c6564', '2026-01-05 10:30:20+00');
INSERT INTO public.retries VALUES ('9f5e04a74c36d474e7ab65f7c57854f4edf8c2761ddb9bfc78b1e323ea05a7e4', 'u1', 'e57cba86c99407a1e3e1560c4566ca0f0d3e5198fcf5a8d75fa0cfdd00a3456f', '0647a0b529830cabcecf8456304587f00647a0b529830f7525d7f2f295eff268', '["0647a0b5298312b17b050f310700a818"]', '[]', '2026-01-05 09:40:20+00', 0);
INSERT INTO public.reviews VALUES ('u1', '0647a0b529830ae73f79786f54ec7a4c', 'open', '0647a0b5298309b39c4da660df68e64a', 'agent', '29ccd57b1d8515e78c2de491916b6716', 'home address', 'user', 'agent', 'landlord', 'table reservation', 'deny', 1, NULL, '2026-01-05 09:30:20+00');
INSERT INTO public.rule_book VALUES ('0647a0b529830f7525d7f2f295eff268');
INSERT INTO public.rules VALUES ('0647a0b529830eb4049cc05f18b79280', 'No passwords', 'deny', 'password', NULL, NULL, '[]', '2026-01-05 09:30:20+00');
INSERT INTO public.sessions VALUES ('0647a0b5298311c8d04489609d12cfda', 'u1', 'environment', '404398d58938147b88d3b8aa82f4955504fe5af85a1b7279c79f2f92a55ed25f', true, '2026-01-05 09:30:20+00', '2026-01-19 09:30:20+00', NULL);
INSERT INTO public.users VALUES ('u1', 'made-up errands', 'balanced', 'vote', '2026-01-05 09:30:00+00', '0647a0b529830cabcecf8456304587f0', 2, '9149e7b5cb60587b', '[{"id": "0647a0b3f856089deedd6b6597c675a8", "parameter": "data_type", "term": "calendar", "level": 5}]', NULL, NULL, 10, 9, 0, '0647a0b529830d1826b8e8bb9c5e8e25', 2, 0, false, true);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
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
ALTER TABLE ONLY public.retries
    ADD CONSTRAINT retries_pkey PRIMARY KEY (token, part);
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
CREATE INDEX retries_by_user ON public.retries USING btree (user_id);
CREATE INDEX retries_expiring ON public.retries USING btree (expires_at);
CREATE UNIQUE INDEX sessions_by_digest ON public.sessions USING btree (digest);
CREATE INDEX sessions_by_user ON public.sessions USING btree (user_id, id);
CREATE INDEX sessions_expiring ON public.sessions USING btree (expires_at);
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
ALTER TABLE ONLY public.retries
    ADD CONSTRAINT retries_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
