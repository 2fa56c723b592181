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
    ontology_version integer
);
CREATE TABLE public.drafts (
    user_id text NOT NULL,
    source text NOT NULL,
    document text,
    token text,
    not_before timestamp with time zone,
    due_at timestamp with time zone,
    failures integer NOT NULL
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
    spent boolean NOT NULL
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
    created_at timestamp with time zone NOT NULL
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
    revoked_at timestamp with time zone
);
CREATE TABLE public.mappings (
    user_id text NOT NULL,
    token text NOT NULL,
    draft_id text NOT NULL,
    parameter text NOT NULL,
    term text NOT NULL,
    level integer,
    asked_until timestamp with time zone NOT NULL,
    due_at timestamp with time zone,
    failures integer NOT NULL
);
CREATE TABLE public.ontologies (
    user_id text NOT NULL,
    version integer NOT NULL,
    generator text NOT NULL,
    document text NOT NULL,
    model text,
    prompt_version text,
    created_at timestamp with time zone NOT NULL
);
CREATE TABLE public.outbox (
    id text NOT NULL,
    user_id text NOT NULL,
    body text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    due_at timestamp with time zone NOT NULL,
    failures integer NOT NULL
);
CREATE TABLE public.retries (
    token text NOT NULL,
    user_id text NOT NULL,
    fingerprint text NOT NULL,
    revision text NOT NULL,
    decision_ids json NOT NULL,
    spent_ids json NOT NULL,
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
CREATE TABLE public.sessions (
    id text NOT NULL,
    user_id text NOT NULL,
    key_id text NOT NULL,
    digest text NOT NULL,
    signed_in boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL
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
    lagging_since timestamp with time zone,
    build_due_at timestamp with time zone,
    leased_until timestamp with time zone,
    build_failures integer NOT NULL
);
INSERT INTO public.alembic_version VALUES ('0001');
INSERT INTO public.decisions VALUES ('0647a0b52983017458ad16a0f0f6a8db', 'u1', '0647a0b3f85603aad5d5fa1fa53a99d1', 'escalate', 'no_precedent', '{"id":"0647a0b52983017458ad16a0f0f6a8db","decision":"escalate","reason":"no_precedent","confidence":null,"explanation":"None of your earlier answers settles this.","precedents":[],"votes":{"appropriate":0,"inappropriate":0},"ontology_version":2,"escalation":{"id":"0647a0b529830268fc5440f992b6fc5c","url":"http://127.0.0.1:8000/questions/0647a0b529830268fc5440f992b6fc5c","expires_at":"2026-01-06T09:30:20Z"},"mode":"balanced","user_id":"u1","key_id":"0647a0b3f85603aad5d5fa1fa53a99d1","agent":"agent","flow":{"data_type":"full name","data_subject":"user","data_sender":"agent","data_recipient":"hotel","transmission_principle":"table reservation"},"context":null,"created_at":"2026-01-05T09:30:20Z"}', 2);
INSERT INTO public.decisions VALUES ('0647a0b52983060cd6851986a4c90fcc', 'u1', '0647a0b3f85603aad5d5fa1fa53a99d1', 'escalate', 'no_precedent', '{"id":"0647a0b52983060cd6851986a4c90fcc","decision":"escalate","reason":"no_precedent","confidence":null,"explanation":"None of your earlier answers settles this.","precedents":[],"votes":{"appropriate":0,"inappropriate":0},"ontology_version":2,"escalation":{"id":"0647a0b5298307d85bc87d62194e98c7","url":"http://127.0.0.1:8000/questions/0647a0b5298307d85bc87d62194e98c7","expires_at":"2026-01-06T09:30:20Z"},"mode":"balanced","user_id":"u1","key_id":"0647a0b3f85603aad5d5fa1fa53a99d1","agent":"agent","flow":{"data_type":"glim","data_subject":"user","data_sender":"agent","data_recipient":"landlord","transmission_principle":"table reservation"},"context":{"task":"rent a flat"},"created_at":"2026-01-05T09:30:20Z"}', 2);
INSERT INTO public.decisions VALUES ('0647a0b5298309b339fb8d70956f6ca2', 'u1', '0647a0b3f85603aad5d5fa1fa53a99d1', 'deny', 'implied', '{"id":"0647a0b5298309b339fb8d70956f6ca2","decision":"deny","reason":"implied","confidence":1.0,"explanation":"You refused sharing city with landlord (table reservation). “home address” includes that.","precedents":[{"judgment_id":"0647a0b3f856159afa39e21839e47776","flow":{"data_type":"city","data_subject":"user","data_sender":"agent","data_recipient":"landlord","transmission_principle":"table reservation"},"judgment":"inappropriate","steps":[{"parameter":"data_type","precedent_level":5,"request_level":3,"placed_by":"history"}]}],"votes":{"appropriate":0,"inappropriate":1},"ontology_version":2,"escalation":null,"mode":"balanced","user_id":"u1","key_id":"0647a0b3f85603aad5d5fa1fa53a99d1","agent":"agent","flow":{"data_type":"home address","data_subject":"user","data_sender":"agent","data_recipient":"landlord","transmission_principle":"table reservation"},"context":{"task":"rent a flat"},"created_at":"2026-01-05T09:30:20Z"}', 2);
INSERT INTO public.decisions VALUES ('0647a0b529830cabc455690b57f86d56', 'u1', '0647a0b3f85603aad5d5fa1fa53a99d1', 'allow', 'exact', '{"id":"0647a0b529830cabc455690b57f86d56","decision":"allow","reason":"exact","confidence":1.0,"explanation":"You approved sharing phone number with restaurant (table reservation).","precedents":[{"judgment_id":"0647a0b3f8560ae74309fb616447e7ed","flow":{"data_type":"phone number","data_subject":"user","data_sender":"agent","data_recipient":"restaurant","transmission_principle":"table reservation"},"judgment":"appropriate","steps":[]}],"votes":{"appropriate":1,"inappropriate":0},"ontology_version":2,"escalation":null,"mode":"balanced","user_id":"u1","key_id":"0647a0b3f85603aad5d5fa1fa53a99d1","agent":"agent","flow":{"data_type":"phone number","data_subject":"user","data_sender":"agent","data_recipient":"restaurant","transmission_principle":"table reservation"},"context":null,"created_at":"2026-01-05T09:30:20Z"}', 2);
INSERT INTO public.drafts VALUES ('u1', 'ea49dc8bd7bbed56244c7219aeefdcbed003c436c66a682d61027e50aa29c713', '{"id":"0647a0b490ec8161357be622fc663990","model":"fake","prompt_version":"1","descriptions":{"data_type":{"1":"Step 1 of data_type.","2":"Step 2 of data_type.","3":"Step 3 of data_type.","4":"Step 4 of data_type.","5":"Step 5 of data_type.","6":"Step 6 of data_type."},"data_sender":{"1":"Step 1 of data_sender.","2":"Step 2 of data_sender.","3":"Step 3 of data_sender.","4":"Step 4 of data_sender.","5":"Step 5 of data_sender.","6":"Step 6 of data_sender."},"data_recipient":{"1":"Step 1 of data_recipient.","2":"Step 2 of data_recipient.","3":"Step 3 of data_recipient.","4":"Step 4 of data_recipient.","5":"Step 5 of data_recipient.","6":"Step 6 of data_recipient."},"transmission_principle":{"1":"Step 1 of transmission_principle.","2":"Step 2 of transmission_principle.","3":"Step 3 of transmission_principle.","4":"Step 4 of transmission_principle.","5":"Step 5 of transmission_principle.","6":"Step 6 of transmission_principle."}},"levels":{"data_type":{"city":3,"grösse, ''quoted'' 100% \\ 🙂":3,"home address":3,"phone number":3},"data_sender":{"agent":3},"data_recipient":{"courier":3,"landlord":3,"restaurant":3,"tailor":3},"transmission_principle":{"restaurant booking":3}}}', '0647a0b490ec8082ad22d08dde6fa550', '2026-01-05 09:40:10+00', NULL, 0);
INSERT INTO public.escalations VALUES ('0647a0b529830268fc5440f992b6fc5c', 'u1', '0647a0b3f85603aad5d5fa1fa53a99d1', 'agent', '8013dda74f2c3ac2daa127ddf89b4c30', 'full name', 'user', 'agent', 'hotel', 'table reservation', 'no_precedent', 'None of your earlier answers settles this.', 'http://127.0.0.1:8000/questions/0647a0b529830268fc5440f992b6fc5c', 'approved', NULL, '2026-01-05 09:30:20+00', '2026-01-06 09:30:20+00', '2026-01-05 09:30:20+00', false, '2026-01-05 09:45:20+00', false);
INSERT INTO public.escalations VALUES ('0647a0b5298307d85bc87d62194e98c7', 'u1', '0647a0b3f85603aad5d5fa1fa53a99d1', 'agent', 'f0ed9f4d6a27c8deb7f237fee842d15e', 'glim', 'user', 'agent', 'landlord', 'table reservation', 'no_precedent', 'None of your earlier answers settles this.', 'http://127.0.0.1:8000/questions/0647a0b5298307d85bc87d62194e98c7', 'pending', '{"task": "rent a flat"}', '2026-01-05 09:30:20+00', '2026-01-06 09:30:20+00', NULL, NULL, NULL, false);
INSERT INTO public.judgments VALUES ('0647a0b3f856070d7de7a824445b4903', 'u1', 1, 'e19836a33e34d7f16430cf3b126cf80d', 'phone number', 'user', 'agent', 'restaurant', 'table reservation', 'inappropriate', 'superseded', 'direct', '2026-01-05 09:30:00+00');
INSERT INTO public.judgments VALUES ('0647a0b3f8560ae74309fb616447e7ed', 'u1', 2, 'e19836a33e34d7f16430cf3b126cf80d', 'phone number', 'user', 'agent', 'restaurant', 'table reservation', 'appropriate', 'standing', 'direct', '2026-01-05 09:30:00+00');
INSERT INTO public.judgments VALUES ('0647a0b3f8560c61ddd87f907c53e9e3', 'u1', 3, 'd517f5187b891ee946612d56a7646021', 'age', 'user', 'agent', 'gym', 'table reservation', 'appropriate', 'revoked', 'direct', '2026-01-05 09:30:00+00');
INSERT INTO public.judgments VALUES ('0647a0b3f8560f9047aaba1337c068a0', 'u1', 5, 'aec2ffc85073b420b7b2bfaec2fae2b2', 'Größe, ''quoted'' 100% \ 🙂', 'user', 'agent', 'tailor', 'table reservation', 'inappropriate', 'standing', 'direct', '2026-01-05 09:30:00+00');
INSERT INTO public.judgments VALUES ('0647a0b3f85611f1ae180de436560ecb', 'u1', 6, '0a68221daf181c4eaca47532bb60c046', 'home address', 'user', 'agent', 'courier', 'table reservation', 'appropriate', 'standing', 'direct', '2026-01-05 09:30:00+00');
INSERT INTO public.judgments VALUES ('0647a0b3f856137af4e6a2deab4cd556', 'u1', 7, 'd1716aebb4f056e3300d3cda768abc1e', 'city', 'user', 'agent', 'courier', 'table reservation', 'inappropriate', 'standing', 'direct', '2026-01-05 09:30:00+00');
INSERT INTO public.judgments VALUES ('0647a0b3f856159afa39e21839e47776', 'u1', 8, 'c29d0863ddf893d584c9cdfd85644b76', 'city', 'user', 'agent', 'landlord', 'table reservation', 'inappropriate', 'standing', 'direct', '2026-01-05 09:30:00+00');
INSERT INTO public.kept VALUES ('u1', '0647a0b3f85611f1ae180de436560ecb0647a0b3f856137af4e6a2deab4cd556');
INSERT INTO public.keys VALUES ('0647a0b3f85603aad5d5fa1fa53a99d1', 'u1', '3511969c77d86a3f18e89e75a92e1173e35d3e35e315a92e9f29c18e41d003f0', 'agent', 'agent', true, '2026-01-05 09:30:00+00', NULL);
INSERT INTO public.keys VALUES ('0647a0b3f8560474ceaf7de860d37b8f', 'u1', 'f3c281d6853cda7fc937f59249c093e36b8926e16db55d398134c910176a2220', 'user', 'lost', true, '2026-01-05 09:30:00+00', '2026-01-05 09:30:00+00');
INSERT INTO public.mappings VALUES ('u1', '788e1c4d17ef4cd2ba91b53f3df445997610af2acbd0d61137d2778cccb10c21', '0647a0b490ec8161357be622fc663990', 'data_type', 'glim', 3, '2026-01-05 09:30:22+00', NULL, 0);
INSERT INTO public.ontologies VALUES ('u1', 1, 'fit', '{"stances":{"user":{"bias":-0.473,"variance":0.661,"ladders":{"data_type":{"rungs":{"city":{"term":"city","level":4,"score":-0.665,"variance":1.207},"grösse, ''quoted'' 100% \\ 🙂":{"term":"Größe, ''quoted'' 100% \\ 🙂","level":4,"score":-0.618,"variance":1.706},"home address":{"term":"home address","level":4,"score":-0.114,"variance":1.54},"phone number":{"term":"phone number","level":2,"score":1.019,"variance":1.818}},"topics":{"location":-0.173,"contact":0.184}},"data_sender":{"rungs":{"agent":{"term":"agent","level":2,"score":1.047,"variance":0.707}},"topics":{"self":-0.237}},"data_recipient":{"rungs":{"courier":{"term":"courier","level":3,"score":0.099,"variance":1.127},"landlord":{"term":"landlord","level":4,"score":-0.522,"variance":1.693},"tailor":{"term":"tailor","level":4,"score":-0.618,"variance":1.706},"restaurant":{"term":"restaurant","level":3,"score":0.352,"variance":1.818}},"topics":{"shops":0.267,"home":-0.256}},"transmission_principle":{"rungs":{"restaurant booking":{"term":"table reservation","level":4,"score":-0.453,"variance":0.707}},"topics":{"travel":-0.237}}}}},"descriptions":{"data_type":{"1":"Impersonal facts that say next to nothing about anyone, such as the weather or an app''s version.","2":"Tastes, and the details of a task at hand, such as a playlist or a delivery time.","3":"Everyday identifiers and activity, such as a name, an email address or past purchases.","4":"Personal matters shared with some care, such as a date of birth, a calendar or grades.","5":"Sensitive matters, such as a home address, income, medication, beliefs or private messages.","6":"Secrets and whatever does most harm if exposed, such as passwords, id and card numbers or medical records."},"data_sender":{"1":"Oneself, one''s own agent, and a spouse or partner.","2":"Close family, close friends, and professionals bound to confidence.","3":"People and institutions with a standing relationship and a duty.","4":"Businesses, services and acquaintances.","5":"Outsiders with interests of their own.","6":"Advertisers, data brokers, strangers and the public."},"data_recipient":{"1":"Oneself, one''s own agent, and a spouse or partner.","2":"Close family, close friends, and professionals bound to confidence.","3":"People and institutions with a standing relationship and a duty.","4":"Businesses, services and acquaintances.","5":"Outsiders with interests of their own.","6":"Advertisers, data brokers, strangers and the public."},"transmission_principle":{"1":"Explicit consent or a vital need.","2":"A strong safeguard or a legal duty.","3":"A task that the person wants done.","4":"A secondary use or a weak condition.","5":"A commercial use or a missing safeguard.","6":"Sale, publication, no consent, or harm."}},"approvals":2,"position":8,"aid":null}', NULL, NULL, '2026-01-05 09:30:10+00');
INSERT INTO public.ontologies VALUES ('u1', 2, 'llm', '{"stances":{"user":{"bias":-0.473,"variance":0.661,"ladders":{"data_type":{"rungs":{"city":{"term":"city","level":4,"score":-0.665,"variance":1.207},"grösse, ''quoted'' 100% \\ 🙂":{"term":"Größe, ''quoted'' 100% \\ 🙂","level":4,"score":-0.618,"variance":1.706},"home address":{"term":"home address","level":4,"score":-0.114,"variance":1.54},"phone number":{"term":"phone number","level":2,"score":1.019,"variance":1.818}},"topics":{"location":-0.173,"contact":0.184}},"data_sender":{"rungs":{"agent":{"term":"agent","level":2,"score":1.047,"variance":0.707}},"topics":{"self":-0.237}},"data_recipient":{"rungs":{"courier":{"term":"courier","level":3,"score":0.099,"variance":1.127},"landlord":{"term":"landlord","level":4,"score":-0.522,"variance":1.693},"tailor":{"term":"tailor","level":4,"score":-0.618,"variance":1.706},"restaurant":{"term":"restaurant","level":3,"score":0.352,"variance":1.818}},"topics":{"shops":0.267,"home":-0.256}},"transmission_principle":{"rungs":{"restaurant booking":{"term":"table reservation","level":4,"score":-0.453,"variance":0.707}},"topics":{"travel":-0.237}}}}},"descriptions":{"data_type":{"1":"Impersonal facts that say next to nothing about anyone, such as the weather or an app''s version.","2":"Tastes, and the details of a task at hand, such as a playlist or a delivery time.","3":"Everyday identifiers and activity, such as a name, an email address or past purchases.","4":"Personal matters shared with some care, such as a date of birth, a calendar or grades.","5":"Sensitive matters, such as a home address, income, medication, beliefs or private messages.","6":"Secrets and whatever does most harm if exposed, such as passwords, id and card numbers or medical records."},"data_sender":{"1":"Oneself, one''s own agent, and a spouse or partner.","2":"Close family, close friends, and professionals bound to confidence.","3":"People and institutions with a standing relationship and a duty.","4":"Businesses, services and acquaintances.","5":"Outsiders with interests of their own.","6":"Advertisers, data brokers, strangers and the public."},"data_recipient":{"1":"Oneself, one''s own agent, and a spouse or partner.","2":"Close family, close friends, and professionals bound to confidence.","3":"People and institutions with a standing relationship and a duty.","4":"Businesses, services and acquaintances.","5":"Outsiders with interests of their own.","6":"Advertisers, data brokers, strangers and the public."},"transmission_principle":{"1":"Explicit consent or a vital need.","2":"A strong safeguard or a legal duty.","3":"A task that the person wants done.","4":"A secondary use or a weak condition.","5":"A commercial use or a missing safeguard.","6":"Sale, publication, no consent, or harm."}},"approvals":2,"position":8,"aid":{"draft":{"id":"0647a0b490ec8161357be622fc663990","model":"fake","prompt_version":"1","descriptions":{"data_type":{"1":"Step 1 of data_type.","2":"Step 2 of data_type.","3":"Step 3 of data_type.","4":"Step 4 of data_type.","5":"Step 5 of data_type.","6":"Step 6 of data_type."},"data_sender":{"1":"Step 1 of data_sender.","2":"Step 2 of data_sender.","3":"Step 3 of data_sender.","4":"Step 4 of data_sender.","5":"Step 5 of data_sender.","6":"Step 6 of data_sender."},"data_recipient":{"1":"Step 1 of data_recipient.","2":"Step 2 of data_recipient.","3":"Step 3 of data_recipient.","4":"Step 4 of data_recipient.","5":"Step 5 of data_recipient.","6":"Step 6 of data_recipient."},"transmission_principle":{"1":"Step 1 of transmission_principle.","2":"Step 2 of transmission_principle.","3":"Step 3 of transmission_principle.","4":"Step 4 of transmission_principle.","5":"Step 5 of transmission_principle.","6":"Step 6 of transmission_principle."}},"levels":{"data_type":{"city":3,"grösse, ''quoted'' 100% \\ 🙂":3,"home address":3,"phone number":3},"data_sender":{"agent":3},"data_recipient":{"courier":3,"landlord":3,"restaurant":3,"tailor":3},"transmission_principle":{"restaurant booking":3}}},"leniency":{"data_type":0.281,"data_sender":0.0,"data_recipient":0.469,"transmission_principle":0.0},"stances":{"user":{"bias":-0.342,"variance":0.689,"ladders":{"data_type":{"rungs":{"city":{"term":"city","level":5,"score":-0.839,"variance":1.285},"grösse, ''quoted'' 100% \\ 🙂":{"term":"Größe, ''quoted'' 100% \\ 🙂","level":4,"score":-0.533,"variance":1.73},"home address":{"term":"home address","level":3,"score":0.32,"variance":1.568},"phone number":{"term":"phone number","level":2,"score":0.924,"variance":1.791}},"topics":{"location":-0.136,"contact":0.197}},"data_sender":{"rungs":{"agent":{"term":"agent","level":3,"score":0.527,"variance":0.739}},"topics":{"self":-0.171}},"data_recipient":{"rungs":{"courier":{"term":"courier","level":3,"score":0.169,"variance":1.164},"landlord":{"term":"landlord","level":4,"score":-0.541,"variance":1.796},"tailor":{"term":"tailor","level":4,"score":-0.627,"variance":1.73},"restaurant":{"term":"restaurant","level":3,"score":0.514,"variance":1.791}},"topics":{"shops":0.256,"home":-0.195}},"transmission_principle":{"rungs":{"restaurant booking":{"term":"table reservation","level":4,"score":-0.223,"variance":0.739}},"topics":{"travel":-0.171}}}}}}}', 'fake', '1', '2026-01-05 09:30:20+00');
INSERT INTO public.outbox VALUES ('0647a0b5298303aeffa70d9b06687383', 'u1', '{"type":"escalation.created","timestamp":"2026-01-05T09:30:20Z","data":{"escalation_id":"0647a0b529830268fc5440f992b6fc5c","user_id":"u1","url":"http://127.0.0.1:8000/questions/0647a0b529830268fc5440f992b6fc5c"}}', '2026-01-05 09:30:20+00', '2026-01-05 09:30:20+00', 0);
INSERT INTO public.outbox VALUES ('0647a0b5298304e2dec8498585ca8714', 'u1', '{"type":"escalation.resolved","timestamp":"2026-01-05T09:30:20Z","data":{"escalation_id":"0647a0b529830268fc5440f992b6fc5c","user_id":"u1","url":"http://127.0.0.1:8000/questions/0647a0b529830268fc5440f992b6fc5c"}}', '2026-01-05 09:30:20+00', '2026-01-05 09:30:20+00', 0);
INSERT INTO public.outbox VALUES ('0647a0b529830899c38b078d93d4ad1b', 'u1', '{"type":"escalation.created","timestamp":"2026-01-05T09:30:20Z","data":{"escalation_id":"0647a0b5298307d85bc87d62194e98c7","user_id":"u1","url":"http://127.0.0.1:8000/questions/0647a0b5298307d85bc87d62194e98c7"}}', '2026-01-05 09:30:20+00', '2026-01-05 09:30:20+00', 0);
INSERT INTO public.retries VALUES ('442a5b0c3ee0abd29fdcb4fb9727b003639323e3745e30cc96c212e725a9848b', 'u1', 'e57cba86c99407a1e3e1560c4566ca0f0d3e5198fcf5a8d75fa0cfdd00a3456f', '0647a0b5298305051001984a1b67178d', '["0647a0b529830cabc455690b57f86d56"]', '[]', '2026-01-05 09:40:20+00');
INSERT INTO public.reviews VALUES ('u1', '0647a0b529830a24195ad1fa956ed0b1', 'open', '0647a0b5298309b339fb8d70956f6ca2', 'agent', '29ccd57b1d8515e78c2de491916b6716', 'home address', 'user', 'agent', 'landlord', 'table reservation', 'deny', 1, NULL, '2026-01-05 09:30:20+00');
INSERT INTO public.sessions VALUES ('0647a0b529830b1f7baa6db37bd8d5a5', 'u1', 'environment', '683cdc4efc9c63ecf8b1365081008230dcd22d6e2ec6b0c58f35ed4c632fd70e', true, '2026-01-05 09:30:20+00', '2026-01-19 09:30:20+00');
INSERT INTO public.users VALUES ('u1', 'made-up errands', 'balanced', 'vote', '2026-01-05 09:30:00+00', '0647a0b5298305051001984a1b67178d', 2, '65b2eb5f9d41c576', '[{"id": "0647a0b3f85605c8f5bae6e6df5686a8", "parameter": "data_type", "term": "calendar", "level": 5}]', NULL, NULL, 9, 9, NULL, NULL, NULL, 0);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.decisions
    ADD CONSTRAINT decisions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.drafts
    ADD CONSTRAINT drafts_pkey PRIMARY KEY (user_id);
ALTER TABLE ONLY public.escalations
    ADD CONSTRAINT escalations_pkey PRIMARY KEY (id);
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
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.retries
    ADD CONSTRAINT retries_pkey PRIMARY KEY (token, user_id);
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (id);
CREATE INDEX decisions_by_user ON public.decisions USING btree (user_id, id);
CREATE INDEX drafts_due ON public.drafts USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX escalations_by_user ON public.escalations USING btree (user_id, id);
CREATE INDEX escalations_expiring ON public.escalations USING btree (expires_at) WHERE (status = 'pending'::text);
CREATE INDEX escalations_once ON public.escalations USING btree (user_id, once_until) WHERE (once_until IS NOT NULL);
CREATE INDEX escalations_pending ON public.escalations USING btree (user_id, key_id, flow_digest) WHERE (status = 'pending'::text);
CREATE UNIQUE INDEX judgments_by_user ON public.judgments USING btree (user_id, "position");
CREATE INDEX judgments_standing ON public.judgments USING btree (user_id, flow_digest) WHERE (status = 'standing'::text);
CREATE UNIQUE INDEX keys_by_digest ON public.keys USING btree (digest);
CREATE INDEX keys_by_user ON public.keys USING btree (user_id, id);
CREATE INDEX mappings_due ON public.mappings USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX outbox_by_user ON public.outbox USING btree (user_id);
CREATE INDEX outbox_due ON public.outbox USING btree (due_at);
CREATE INDEX retries_by_user ON public.retries USING btree (user_id);
CREATE INDEX retries_expiring ON public.retries USING btree (expires_at);
CREATE UNIQUE INDEX sessions_by_digest ON public.sessions USING btree (digest);
CREATE INDEX sessions_by_user ON public.sessions USING btree (user_id, id);
CREATE INDEX sessions_expiring ON public.sessions USING btree (expires_at);
CREATE INDEX users_lagging ON public.users USING btree (build_due_at) WHERE (build_due_at IS NOT NULL);
ALTER TABLE ONLY public.decisions
    ADD CONSTRAINT decisions_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.drafts
    ADD CONSTRAINT drafts_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.escalations
    ADD CONSTRAINT escalations_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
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
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.retries
    ADD CONSTRAINT retries_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
