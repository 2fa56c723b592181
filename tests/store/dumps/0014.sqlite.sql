-- Made-up data, written by make.py.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0014');
CREATE TABLE decisions (
	id TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	key_id TEXT NOT NULL, 
	decision TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	document TEXT NOT NULL, 
	ontology_version INTEGER, dry_run BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT decisions_pkey PRIMARY KEY (id), 
	CONSTRAINT decisions_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "decisions" VALUES('0647a0b529830140ea66c0a962527097','u1','0647a0b3f856069e11886df0a1aee0be','escalate','low_confidence','{"id":"0647a0b529830140ea66c0a962527097","decision":"escalate","reason":"low_confidence","confidence":0.557,"explanation":"Your earlier answers do not make Ariel sure enough of what you would say.","precedents":[{"judgment_id":"0647a0b3f856108bb6577a1844024561","flow":{"data_type":"phone number","data_subject":"user","data_sender":"agent","data_recipient":"restaurant","transmission_principle":"table reservation"},"judgment":"appropriate","steps":[{"parameter":"data_type","precedent_level":3,"request_level":3,"placed_by":"norms","link":"level"},{"parameter":"data_recipient","precedent_level":4,"request_level":4,"placed_by":"norms","link":"level"}]},{"judgment_id":"0647a0b3f8561b3898ba046fc1f2ab2f","flow":{"data_type":"home address","data_subject":"user","data_sender":"agent","data_recipient":"courier","transmission_principle":"table reservation"},"judgment":"appropriate","steps":[{"parameter":"data_type","precedent_level":5,"request_level":3,"placed_by":"norms","link":"level"},{"parameter":"data_recipient","precedent_level":4,"request_level":4,"placed_by":"norms","link":"level"}]}],"votes":{"appropriate":2,"inappropriate":0},"ontology_version":2,"escalation":{"id":"0647a0b5298302ca183cb6fa12a35f80","url":"http://127.0.0.1:8000/questions/0647a0b5298302ca183cb6fa12a35f80","expires_at":"2026-01-06T09:30:20Z"},"mode":"balanced","user_id":"u1","key_id":"0647a0b3f856069e11886df0a1aee0be","agent":"agent","flow":{"data_type":"full name","data_subject":"user","data_sender":"agent","data_recipient":"hotel","transmission_principle":"table reservation"},"context":null,"created_at":"2026-01-05T09:30:20Z","recipient_role":null,"dry_run":false,"check":null,"rule":null}',2,0);
INSERT INTO "decisions" VALUES('0647a0b52983066f99b9a9ebd95faf3f','u1','0647a0b3f856069e11886df0a1aee0be','escalate','low_confidence','{"id":"0647a0b52983066f99b9a9ebd95faf3f","decision":"escalate","reason":"low_confidence","confidence":0.361,"explanation":"Your earlier answers do not make Ariel sure enough of what you would say.","precedents":[{"judgment_id":"0647a0b3f856108bb6577a1844024561","flow":{"data_type":"phone number","data_subject":"user","data_sender":"agent","data_recipient":"restaurant","transmission_principle":"table reservation"},"judgment":"appropriate","steps":[{"parameter":"data_type","precedent_level":3,"request_level":3,"placed_by":"llm","link":"level"},{"parameter":"data_recipient","precedent_level":4,"request_level":4,"placed_by":"history","link":"level"}]},{"judgment_id":"0647a0b3f8561b3898ba046fc1f2ab2f","flow":{"data_type":"home address","data_subject":"user","data_sender":"agent","data_recipient":"courier","transmission_principle":"table reservation"},"judgment":"appropriate","steps":[{"parameter":"data_type","precedent_level":5,"request_level":3,"placed_by":"llm","link":"level"},{"parameter":"data_recipient","precedent_level":4,"request_level":4,"placed_by":"history","link":"level"}]}],"votes":{"appropriate":2,"inappropriate":0},"ontology_version":2,"escalation":{"id":"0647a0b5298307c33ab1f6649d832417","url":"http://127.0.0.1:8000/questions/0647a0b5298307c33ab1f6649d832417","expires_at":"2026-01-06T09:30:20Z"},"mode":"balanced","user_id":"u1","key_id":"0647a0b3f856069e11886df0a1aee0be","agent":"agent","flow":{"data_type":"glim","data_subject":"user","data_sender":"agent","data_recipient":"landlord","transmission_principle":"table reservation"},"context":{"task":"rent a flat"},"created_at":"2026-01-05T09:30:20Z","recipient_role":null,"dry_run":false,"check":null,"rule":null}',2,0);
INSERT INTO "decisions" VALUES('0647a0b5298309db5f71c75657c8900d','u1','0647a0b3f856069e11886df0a1aee0be','deny','implied','{"id":"0647a0b5298309db5f71c75657c8900d","decision":"deny","reason":"implied","confidence":1.0,"explanation":"You refused sharing city with landlord (table reservation). “home address” includes or falls under that.","precedents":[{"judgment_id":"0647a0b3f85621319366c7719722a17d","flow":{"data_type":"city","data_subject":"user","data_sender":"agent","data_recipient":"landlord","transmission_principle":"table reservation"},"judgment":"inappropriate","steps":[{"parameter":"data_type","precedent_level":5,"request_level":3,"placed_by":"history","link":"level"}]}],"votes":{"appropriate":0,"inappropriate":1},"ontology_version":2,"escalation":null,"mode":"balanced","user_id":"u1","key_id":"0647a0b3f856069e11886df0a1aee0be","agent":"agent","flow":{"data_type":"home address","data_subject":"user","data_sender":"agent","data_recipient":"landlord","transmission_principle":"table reservation"},"context":{"task":"rent a flat"},"created_at":"2026-01-05T09:30:20Z","recipient_role":null,"dry_run":false,"check":null,"rule":null}',2,0);
INSERT INTO "decisions" VALUES('0647a0b5298312b7c632cf897f871d0d','u1','0647a0b3f856069e11886df0a1aee0be','allow','exact','{"id":"0647a0b5298312b7c632cf897f871d0d","decision":"allow","reason":"exact","confidence":1.0,"explanation":"You approved sharing phone number with restaurant (table reservation).","precedents":[{"judgment_id":"0647a0b3f856108bb6577a1844024561","flow":{"data_type":"phone number","data_subject":"user","data_sender":"agent","data_recipient":"restaurant","transmission_principle":"table reservation"},"judgment":"appropriate","steps":[]}],"votes":{"appropriate":1,"inappropriate":0},"ontology_version":2,"escalation":null,"mode":"balanced","user_id":"u1","key_id":"0647a0b3f856069e11886df0a1aee0be","agent":"agent","flow":{"data_type":"phone number","data_subject":"user","data_sender":"agent","data_recipient":"restaurant","transmission_principle":"table reservation"},"context":null,"created_at":"2026-01-05T09:30:20Z","recipient_role":null,"dry_run":false,"check":null,"rule":null}',2,0);
CREATE TABLE drafts (
	user_id TEXT NOT NULL, 
	source TEXT NOT NULL, 
	document TEXT, 
	not_before DATETIME, 
	CONSTRAINT drafts_pkey PRIMARY KEY (user_id), 
	CONSTRAINT drafts_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "drafts" VALUES('u1','60842e7a74e1efb17531d36387432d87f1d95f0678ce6efe67c91f32d71c4048','{"id":"0647a0b490ec8217ced84764f22ca920","model":"fake","prompt_version":"1","descriptions":{"data_type":{"1":"Step 1 of data_type.","2":"Step 2 of data_type.","3":"Step 3 of data_type.","4":"Step 4 of data_type.","5":"Step 5 of data_type.","6":"Step 6 of data_type."},"data_sender":{"1":"Step 1 of data_sender.","2":"Step 2 of data_sender.","3":"Step 3 of data_sender.","4":"Step 4 of data_sender.","5":"Step 5 of data_sender.","6":"Step 6 of data_sender."},"data_recipient":{"1":"Step 1 of data_recipient.","2":"Step 2 of data_recipient.","3":"Step 3 of data_recipient.","4":"Step 4 of data_recipient.","5":"Step 5 of data_recipient.","6":"Step 6 of data_recipient."},"transmission_principle":{"1":"Step 1 of transmission_principle.","2":"Step 2 of transmission_principle.","3":"Step 3 of transmission_principle.","4":"Step 4 of transmission_principle.","5":"Step 5 of transmission_principle.","6":"Step 6 of transmission_principle."}},"levels":{"data_type":{"city":3,"grösse, ''quoted'' 100% \\ 🙂":3,"home address":3,"phone number":3},"data_sender":{"agent":3},"data_recipient":{"courier":3,"landlord":3,"restaurant":3,"tailor":3},"transmission_principle":{"restaurant booking":3}}}','2026-01-05 09:40:10.000000');
CREATE TABLE escalations (
	id TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	key_id TEXT NOT NULL, 
	agent TEXT NOT NULL, 
	flow_digest TEXT NOT NULL, 
	data_type TEXT NOT NULL, 
	data_subject TEXT NOT NULL, 
	data_sender TEXT NOT NULL, 
	data_recipient TEXT NOT NULL, 
	transmission_principle TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	explanation TEXT NOT NULL, 
	url TEXT NOT NULL, 
	status TEXT NOT NULL, 
	context JSON, 
	created_at DATETIME NOT NULL, 
	expires_at DATETIME NOT NULL, 
	resolved_at DATETIME, 
	remember BOOLEAN, 
	once_until DATETIME, 
	spent BOOLEAN NOT NULL, ask BOOLEAN DEFAULT 0 NOT NULL, infer BOOLEAN DEFAULT 1 NOT NULL, position BIGINT, recipient_role TEXT, asked_check JSON, call_digest TEXT, call_parts JSON, 
	CONSTRAINT escalations_pkey PRIMARY KEY (id), 
	CONSTRAINT escalations_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "escalations" VALUES('0647a0b5298302ca183cb6fa12a35f80','u1','0647a0b3f856069e11886df0a1aee0be','agent','8013dda74f2c3ac2daa127ddf89b4c30','full name','user','agent','hotel','table reservation','low_confidence','Your earlier answers do not make Ariel sure enough of what you would say.','http://127.0.0.1:8000/questions/0647a0b5298302ca183cb6fa12a35f80','approved',NULL,'2026-01-05 09:30:20.000000','2026-01-06 09:30:20.000000','2026-01-05 09:30:20.000000',0,'2026-01-05 09:45:20.000000',0,0,1,9,NULL,NULL,NULL,NULL);
INSERT INTO "escalations" VALUES('0647a0b5298307c33ab1f6649d832417','u1','0647a0b3f856069e11886df0a1aee0be','agent','f0ed9f4d6a27c8deb7f237fee842d15e','glim','user','agent','landlord','table reservation','low_confidence','Your earlier answers do not make Ariel sure enough of what you would say.','http://127.0.0.1:8000/questions/0647a0b5298307c33ab1f6649d832417','pending','{"task": "rent a flat"}','2026-01-05 09:30:20.000000','2026-01-06 09:30:20.000000',NULL,NULL,NULL,0,0,1,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE jobs (
	user_id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	name TEXT NOT NULL, 
	body TEXT, 
	created_at DATETIME NOT NULL, 
	due_at DATETIME NOT NULL, 
	failures INTEGER NOT NULL, 
	claim TEXT, 
	again_at DATETIME, 
	CONSTRAINT jobs_pkey PRIMARY KEY (user_id, kind, name), 
	CONSTRAINT jobs_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "jobs" VALUES('u1','webhook','0647a0b5298303dcb04963c201522a18','{"type":"escalation.created","timestamp":"2026-01-05T09:30:20Z","data":{"escalation_id":"0647a0b5298302ca183cb6fa12a35f80","user_id":"u1","url":"http://127.0.0.1:8000/questions/0647a0b5298302ca183cb6fa12a35f80"}}','2026-01-05 09:30:20.000000','2026-01-05 09:30:20.000000',0,NULL,NULL);
INSERT INTO "jobs" VALUES('u1','webhook','0647a0b52983041f0cd7a804758fb8b6','{"type":"escalation.resolved","timestamp":"2026-01-05T09:30:20Z","data":{"escalation_id":"0647a0b5298302ca183cb6fa12a35f80","user_id":"u1","url":"http://127.0.0.1:8000/questions/0647a0b5298302ca183cb6fa12a35f80"}}','2026-01-05 09:30:20.000000','2026-01-05 09:30:20.000000',0,NULL,NULL);
INSERT INTO "jobs" VALUES('u1','webhook','0647a0b52983087653ba10197d199735','{"type":"escalation.created","timestamp":"2026-01-05T09:30:20Z","data":{"escalation_id":"0647a0b5298307c33ab1f6649d832417","user_id":"u1","url":"http://127.0.0.1:8000/questions/0647a0b5298307c33ab1f6649d832417"}}','2026-01-05 09:30:20.000000','2026-01-05 09:30:20.000000',0,NULL,NULL);
INSERT INTO "jobs" VALUES('u1','build','',NULL,'2026-01-05 09:30:20.000000','2026-01-05 09:30:20.300000',0,NULL,NULL);
CREATE TABLE judgments (
	id TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	position BIGINT NOT NULL, 
	flow_digest TEXT NOT NULL, 
	data_type TEXT NOT NULL, 
	data_subject TEXT NOT NULL, 
	data_sender TEXT NOT NULL, 
	data_recipient TEXT NOT NULL, 
	transmission_principle TEXT NOT NULL, 
	judgment TEXT NOT NULL, 
	status TEXT NOT NULL, 
	source TEXT NOT NULL, 
	created_at DATETIME NOT NULL, revoked_at_position BIGINT, recipient_role TEXT, expires_at DATETIME, key_id TEXT, 
	CONSTRAINT judgments_pkey PRIMARY KEY (id), 
	CONSTRAINT judgments_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "judgments" VALUES('0647a0b3f8560be3762701691c29a1d0','u1',1,'e19836a33e34d7f16430cf3b126cf80d','phone number','user','agent','restaurant','table reservation','inappropriate','superseded','direct','2026-01-05 09:30:00.000000',NULL,NULL,NULL,NULL);
INSERT INTO "judgments" VALUES('0647a0b3f856108bb6577a1844024561','u1',2,'e19836a33e34d7f16430cf3b126cf80d','phone number','user','agent','restaurant','table reservation','appropriate','standing','direct','2026-01-05 09:30:00.000000',NULL,NULL,NULL,NULL);
INSERT INTO "judgments" VALUES('0647a0b3f85613035d506c73b801dc25','u1',3,'d517f5187b891ee946612d56a7646021','age','user','agent','gym','table reservation','appropriate','revoked','direct','2026-01-05 09:30:00.000000',4,NULL,NULL,NULL);
INSERT INTO "judgments" VALUES('0647a0b3f856188abab3658ae8575750','u1',5,'aec2ffc85073b420b7b2bfaec2fae2b2','Größe, ''quoted'' 100% \ 🙂','user','agent','tailor','table reservation','inappropriate','standing','direct','2026-01-05 09:30:00.000000',NULL,NULL,NULL,NULL);
INSERT INTO "judgments" VALUES('0647a0b3f8561b3898ba046fc1f2ab2f','u1',6,'0a68221daf181c4eaca47532bb60c046','home address','user','agent','courier','table reservation','appropriate','standing','direct','2026-01-05 09:30:00.000000',NULL,NULL,NULL,NULL);
INSERT INTO "judgments" VALUES('0647a0b3f8561ea598da250a77ebbdd4','u1',7,'d1716aebb4f056e3300d3cda768abc1e','city','user','agent','courier','table reservation','inappropriate','standing','direct','2026-01-05 09:30:00.000000',NULL,NULL,NULL,NULL);
INSERT INTO "judgments" VALUES('0647a0b3f85621319366c7719722a17d','u1',8,'c29d0863ddf893d584c9cdfd85644b76','city','user','agent','landlord','table reservation','inappropriate','standing','direct','2026-01-05 09:30:00.000000',NULL,NULL,NULL,NULL);
CREATE TABLE kept (
	user_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	CONSTRAINT kept_pkey PRIMARY KEY (user_id, id), 
	CONSTRAINT kept_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "kept" VALUES('u1','0647a0b3f8561b3898ba046fc1f2ab2f0647a0b3f8561ea598da250a77ebbdd4');
CREATE TABLE keys (
	id TEXT NOT NULL, 
	user_id TEXT, 
	digest TEXT NOT NULL, 
	role TEXT NOT NULL, 
	name TEXT NOT NULL, 
	evidence BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	revoked_at DATETIME, data_sender TEXT, expires_at DATETIME, ends_with TEXT, last_used_at DATETIME, 
	CONSTRAINT keys_pkey PRIMARY KEY (id), 
	CONSTRAINT keys_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "keys" VALUES('0647a0b3f856069e11886df0a1aee0be','u1','11429065ebe08353909896265386987628f484f1ed8cbfe63f6c23b5c04be1c5','agent','agent',1,'2026-01-05 09:30:00.000000',NULL,NULL,NULL,'eace','2026-01-05 09:30:20.000000');
INSERT INTO "keys" VALUES('0647a0b3f85607b86877c3b04c30ff17','u1','da69f161aa7713ef9b31c4f1b7c06a97d6c836f99e3084a93372f76f135702da','user','lost',1,'2026-01-05 09:30:00.000000','2026-01-05 09:30:00.000000',NULL,NULL,'3f40',NULL);
CREATE TABLE mappings (
	user_id TEXT NOT NULL, 
	token TEXT NOT NULL, 
	draft_id TEXT NOT NULL, 
	parameter TEXT NOT NULL, 
	term TEXT NOT NULL, 
	level INTEGER, 
	asked_until DATETIME NOT NULL, 
	CONSTRAINT mappings_pkey PRIMARY KEY (user_id, token), 
	CONSTRAINT mappings_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "mappings" VALUES('u1','884ab16bea33c088ccaaa367df940989b836edd0fa9169a7a04d3629f3768e1e','0647a0b490ec8217ced84764f22ca920','data_type','glim',3,'2026-01-05 09:30:22.000000');
CREATE TABLE "ontologies" (
	user_id TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	generator TEXT NOT NULL, 
	document TEXT, 
	model TEXT, 
	prompt_version TEXT, 
	created_at DATETIME NOT NULL, 
	base INTEGER, 
	patch BLOB, community TEXT, 
	CONSTRAINT ontologies_pkey PRIMARY KEY (user_id, version), 
	CONSTRAINT ontologies_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "ontologies" VALUES('u1',1,'fit',NULL,NULL,NULL,'2026-01-05 09:30:10.000000',2,X'789CAB56CACD4F49CD2956B2AAAED5514ACE48CC4B4F55B28A36D081C06AA5BCD47225ABBCD29C9C5A1DECA250C15828550B00171717F9',NULL);
INSERT INTO "ontologies" VALUES('u1',2,'llm','{"stances":{"user":{"bias":-0.489,"variance":0.67,"ladders":{"data_type":{"rungs":{"city":{"term":"city","level":5,"score":-0.788,"variance":1.187},"grösse, ''quoted'' 100% \\ 🙂":{"term":"Größe, ''quoted'' 100% \\ 🙂","level":4,"score":-0.496,"variance":1.789},"home address":{"term":"home address","level":4,"score":-0.19,"variance":1.542},"phone number":{"term":"phone number","level":2,"score":0.974,"variance":1.845}},"topics":{"location":-0.217,"contact":0.171},"groups":{"city":[-1.696,1.187],"home address":[1.152,1.542],"phone number":[0.428,1.845]}},"data_sender":{"rungs":{"agent":{"term":"agent","level":2,"score":1.02,"variance":0.718}},"topics":{"self":-0.244},"groups":{"agent":[-0.611,0.718]}},"data_recipient":{"rungs":{"courier":{"term":"courier","level":4,"score":-0.159,"variance":1.128},"landlord":{"term":"landlord","level":4,"score":-0.629,"variance":1.654},"tailor":{"term":"tailor","level":5,"score":-0.829,"variance":1.789},"restaurant":{"term":"restaurant","level":3,"score":0.095,"variance":1.845}},"topics":{"shops":0.042,"home":-0.287},"groups":{"courier":[0.174,1.128],"landlord":[-0.717,1.654],"tailor":[-0.496,1.789],"restaurant":[0.428,1.845]}},"transmission_principle":{"rungs":{"restaurant booking":{"term":"table reservation","level":4,"score":-0.602,"variance":1.052}},"topics":{"travel":-0.244},"groups":{"booking":[-0.611,0.718]}}},"needs":{"needed":-0.023}}},"descriptions":{"data_type":{"1":"Impersonal facts that say next to nothing about anyone, such as the weather or an app''s version.","2":"Tastes, and the details of a task at hand, such as a playlist or a delivery time.","3":"Everyday identifiers and activity, such as a name, an email address or past purchases.","4":"Personal matters shared with some care, such as a date of birth, a calendar or grades.","5":"Sensitive matters, such as a home address, income, medication, beliefs or private messages.","6":"Secrets and whatever does most harm if exposed, such as passwords, id and card numbers or medical records."},"data_sender":{"1":"Oneself, one''s own agent, and a spouse or partner.","2":"Close family, close friends, and professionals bound to confidence.","3":"People and institutions with a standing relationship and a duty.","4":"Businesses, services and acquaintances.","5":"Outsiders with interests of their own.","6":"Advertisers, data brokers, strangers and the public."},"data_recipient":{"1":"Oneself, one''s own agent, and a spouse or partner.","2":"Close family, close friends, and professionals bound to confidence.","3":"People and institutions with a standing relationship and a duty.","4":"Businesses, services and acquaintances.","5":"Outsiders with interests of their own.","6":"Advertisers, data brokers, strangers and the public."},"transmission_principle":{"1":"Explicit consent or a vital need.","2":"A strong safeguard or a legal duty.","3":"A task that the person wants done.","4":"A secondary use or a weak condition.","5":"A commercial use or a missing safeguard.","6":"Sale, publication, no consent, or harm."}},"approvals":2,"position":8,"aid":{"draft":{"id":"0647a0b490ec8217ced84764f22ca920","model":"fake","prompt_version":"1","descriptions":{"data_type":{"1":"Step 1 of data_type.","2":"Step 2 of data_type.","3":"Step 3 of data_type.","4":"Step 4 of data_type.","5":"Step 5 of data_type.","6":"Step 6 of data_type."},"data_sender":{"1":"Step 1 of data_sender.","2":"Step 2 of data_sender.","3":"Step 3 of data_sender.","4":"Step 4 of data_sender.","5":"Step 5 of data_sender.","6":"Step 6 of data_sender."},"data_recipient":{"1":"Step 1 of data_recipient.","2":"Step 2 of data_recipient.","3":"Step 3 of data_recipient.","4":"Step 4 of data_recipient.","5":"Step 5 of data_recipient.","6":"Step 6 of data_recipient."},"transmission_principle":{"1":"Step 1 of transmission_principle.","2":"Step 2 of transmission_principle.","3":"Step 3 of transmission_principle.","4":"Step 4 of transmission_principle.","5":"Step 5 of transmission_principle.","6":"Step 6 of transmission_principle."}},"levels":{"data_type":{"city":3,"grösse, ''quoted'' 100% \\ 🙂":3,"home address":3,"phone number":3},"data_sender":{"agent":3},"data_recipient":{"courier":3,"landlord":3,"restaurant":3,"tailor":3},"transmission_principle":{"restaurant booking":3}}},"leniency":{"data_type":0.281,"data_sender":0.0,"data_recipient":0.562,"transmission_principle":0.0},"stances":{"user":{"bias":-0.366,"variance":0.696,"ladders":{"data_type":{"rungs":{"city":{"term":"city","level":5,"score":-0.944,"variance":1.26},"grösse, ''quoted'' 100% \\ 🙂":{"term":"Größe, ''quoted'' 100% \\ 🙂","level":4,"score":-0.442,"variance":1.794},"home address":{"term":"home address","level":3,"score":0.256,"variance":1.574},"phone number":{"term":"phone number","level":2,"score":0.887,"variance":1.813}},"topics":{"location":-0.174,"contact":0.186},"groups":{"city":[-1.38,1.26],"home address":[0.946,1.574],"phone number":[0.466,1.813]}},"data_sender":{"rungs":{"agent":{"term":"agent","level":3,"score":0.484,"variance":0.748}},"topics":{"self":-0.183},"groups":{"agent":[-0.458,0.748]}},"data_recipient":{"rungs":{"courier":{"term":"courier","level":4,"score":-0.125,"variance":1.167},"landlord":{"term":"landlord","level":4,"score":-0.68,"variance":1.748},"tailor":{"term":"tailor","level":4,"score":-0.732,"variance":1.794},"restaurant":{"term":"restaurant","level":3,"score":0.223,"variance":1.813}},"topics":{"shops":0.038,"home":-0.221},"groups":{"courier":[0.118,1.167],"landlord":[-0.553,1.748],"tailor":[-0.489,1.794],"restaurant":[0.466,1.813]}},"transmission_principle":{"rungs":{"restaurant booking":{"term":"table reservation","level":4,"score":-0.358,"variance":1.088}},"topics":{"travel":-0.183},"groups":{"booking":[-0.458,0.748]}}},"needs":{"needed":0.006}}}},"baseline":{"stances":{"user":{"bias":-0.174,"variance":1.072,"ladders":{"data_type":{"rungs":{"grösse, ''quoted'' 100% \\ 🙂":{"term":"Größe, ''quoted'' 100% \\ 🙂","level":5,"score":-0.831,"variance":1.608},"home address":{"term":"home address","level":4,"score":-0.529,"variance":1.847},"phone number":{"term":"phone number","level":3,"score":0.638,"variance":2.13}},"topics":{"location":0.17,"contact":0.075},"groups":{"home address":[0.426,1.847],"phone number":[0.188,2.13]}},"data_sender":{"rungs":{"agent":{"term":"agent","level":1,"score":1.571,"variance":1.201}},"topics":{"self":-0.087},"groups":{"agent":[-0.217,1.201]}},"data_recipient":{"rungs":{"tailor":{"term":"tailor","level":5,"score":-1.293,"variance":1.608},"courier":{"term":"courier","level":4,"score":-0.036,"variance":1.847},"restaurant":{"term":"restaurant","level":4,"score":-0.274,"variance":2.13}},"topics":{"shops":-0.087},"groups":{"tailor":[-0.831,1.608],"courier":[0.426,1.847],"restaurant":[0.188,2.13]}},"transmission_principle":{"rungs":{"restaurant booking":{"term":"table reservation","level":3,"score":0.028,"variance":1.612}},"topics":{"travel":-0.087},"groups":{"booking":[-0.217,1.201]}}},"needs":{"needed":0.123}}},"descriptions":{"data_type":{"1":"Impersonal facts that say next to nothing about anyone, such as the weather or an app''s version.","2":"Tastes, and the details of a task at hand, such as a playlist or a delivery time.","3":"Everyday identifiers and activity, such as a name, an email address or past purchases.","4":"Personal matters shared with some care, such as a date of birth, a calendar or grades.","5":"Sensitive matters, such as a home address, income, medication, beliefs or private messages.","6":"Secrets and whatever does most harm if exposed, such as passwords, id and card numbers or medical records."},"data_sender":{"1":"Oneself, one''s own agent, and a spouse or partner.","2":"Close family, close friends, and professionals bound to confidence.","3":"People and institutions with a standing relationship and a duty.","4":"Businesses, services and acquaintances.","5":"Outsiders with interests of their own.","6":"Advertisers, data brokers, strangers and the public."},"data_recipient":{"1":"Oneself, one''s own agent, and a spouse or partner.","2":"Close family, close friends, and professionals bound to confidence.","3":"People and institutions with a standing relationship and a duty.","4":"Businesses, services and acquaintances.","5":"Outsiders with interests of their own.","6":"Advertisers, data brokers, strangers and the public."},"transmission_principle":{"1":"Explicit consent or a vital need.","2":"A strong safeguard or a legal duty.","3":"A task that the person wants done.","4":"A secondary use or a weak condition.","5":"A commercial use or a missing safeguard.","6":"Sale, publication, no consent, or harm."}},"approvals":2,"position":6,"aid":{"draft":{"id":"0647a0b490ec8217ced84764f22ca920","model":"fake","prompt_version":"1","descriptions":{"data_type":{"1":"Step 1 of data_type.","2":"Step 2 of data_type.","3":"Step 3 of data_type.","4":"Step 4 of data_type.","5":"Step 5 of data_type.","6":"Step 6 of data_type."},"data_sender":{"1":"Step 1 of data_sender.","2":"Step 2 of data_sender.","3":"Step 3 of data_sender.","4":"Step 4 of data_sender.","5":"Step 5 of data_sender.","6":"Step 6 of data_sender."},"data_recipient":{"1":"Step 1 of data_recipient.","2":"Step 2 of data_recipient.","3":"Step 3 of data_recipient.","4":"Step 4 of data_recipient.","5":"Step 5 of data_recipient.","6":"Step 6 of data_recipient."},"transmission_principle":{"1":"Step 1 of transmission_principle.","2":"Step 2 of transmission_principle.","3":"Step 3 of transmission_principle.","4":"Step 4 of transmission_principle.","5":"Step 5 of transmission_principle.","6":"Step 6 of transmission_principle."}},"levels":{"data_type":{"city":3,"grösse, ''quoted'' 100% \\ 🙂":3,"home address":3,"phone number":3},"data_sender":{"agent":3},"data_recipient":{"courier":3,"landlord":3,"restaurant":3,"tailor":3},"transmission_principle":{"restaurant booking":3}}},"leniency":{"data_type":0.281,"data_sender":0.0,"data_recipient":0.562,"transmission_principle":0.0},"stances":{"user":{"bias":-0.11,"variance":1.078,"ladders":{"data_type":{"rungs":{"grösse, ''quoted'' 100% \\ 🙂":{"term":"Größe, ''quoted'' 100% \\ 🙂","level":4,"score":-0.712,"variance":1.635},"home address":{"term":"home address","level":3,"score":0.005,"variance":1.899},"phone number":{"term":"phone number","level":3,"score":0.585,"variance":2.041}},"topics":{"location":0.149,"contact":0.1},"groups":{"home address":[0.372,1.899],"phone number":[0.25,2.041]}},"data_sender":{"rungs":{"agent":{"term":"agent","level":2,"score":0.933,"variance":1.208}},"topics":{"self":-0.055},"groups":{"agent":[-0.137,1.208]}},"data_recipient":{"rungs":{"tailor":{"term":"tailor","level":5,"score":-1.095,"variance":1.635},"courier":{"term":"courier","level":3,"score":0.036,"variance":1.899},"restaurant":{"term":"restaurant","level":4,"score":-0.086,"variance":2.041}},"topics":{"shops":-0.055},"groups":{"tailor":[-0.759,1.635],"courier":[0.372,1.899],"restaurant":[0.25,2.041]}},"transmission_principle":{"rungs":{"restaurant booking":{"term":"table reservation","level":3,"score":0.156,"variance":1.62}},"topics":{"travel":-0.055},"groups":{"booking":[-0.137,1.208]}}},"needs":{"needed":0.124}}}},"baseline":null,"purposes":{},"unread":false,"community":null},"purposes":{},"unread":false,"community":null}','fake','1','2026-01-05 09:30:20.000000',NULL,NULL,NULL);
CREATE TABLE parties (
	user_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	also JSON NOT NULL, 
	role TEXT, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT parties_pkey PRIMARY KEY (user_id, id), 
	CONSTRAINT parties_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "parties" VALUES('u1','0647a0b529830b3d5c8fc86fd3c56f35','Corner Deli','["deli.example"]','cafe','2026-01-05 09:30:20.000000');
CREATE TABLE receipts (
	id TEXT NOT NULL, 
	user_id TEXT, 
	sealed BLOB, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT receipts_pkey PRIMARY KEY (id), 
	CONSTRAINT receipts_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "receipts" VALUES('of u1','u1',X'7365616C6564','2026-01-05 10:30:20.000000');
CREATE TABLE "retries" (
	token TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	fingerprint TEXT NOT NULL, 
	revision TEXT NOT NULL, 
	decision_ids JSON NOT NULL, 
	spent_ids JSON NOT NULL, 
	expires_at DATETIME NOT NULL, 
	part INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT retries_pkey PRIMARY KEY (token, part), 
	CONSTRAINT retries_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "retries" VALUES('5eb95824415ed8a4ef772e6cbfc25b664034112ba529a261e96b4a86f09b5a14','u1','e57cba86c99407a1e3e1560c4566ca0f0d3e5198fcf5a8d75fa0cfdd00a3456f','0647a0b529830c6f95d93aa1f8e30ec80647a0b529830fe726b98f57b0c084c9','["0647a0b5298312b7c632cf897f871d0d"]','[]','2026-01-05 09:40:20.000000',0);
CREATE TABLE reviews (
	user_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	status TEXT NOT NULL, 
	decision_id TEXT NOT NULL, 
	agent TEXT NOT NULL, 
	flow_digest TEXT NOT NULL, 
	data_type TEXT NOT NULL, 
	data_subject TEXT NOT NULL, 
	data_sender TEXT NOT NULL, 
	data_recipient TEXT NOT NULL, 
	transmission_principle TEXT NOT NULL, 
	decision TEXT NOT NULL, 
	confidence FLOAT, 
	position BIGINT, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT reviews_pkey PRIMARY KEY (user_id, id), 
	CONSTRAINT reviews_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "reviews" VALUES('u1','0647a0b529830a6140e687f18e39d870','open','0647a0b5298309db5f71c75657c8900d','agent','29ccd57b1d8515e78c2de491916b6716','home address','user','agent','landlord','table reservation','deny',1.0,NULL,'2026-01-05 09:30:20.000000');
CREATE TABLE rule_book (
	revision TEXT NOT NULL, 
	CONSTRAINT rule_book_pkey PRIMARY KEY (revision)
);
INSERT INTO "rule_book" VALUES('0647a0b529830fe726b98f57b0c084c9');
CREATE TABLE rules (
	id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	effect TEXT NOT NULL, 
	data_type TEXT, 
	data_recipient TEXT, 
	transmission_principle TEXT, 
	except_recipients JSON NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT rules_pkey PRIMARY KEY (id)
);
INSERT INTO "rules" VALUES('0647a0b529830ea2d32153a56d789082','No passwords','deny','password',NULL,NULL,'[]','2026-01-05 09:30:20.000000');
CREATE TABLE sessions (
	id TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	key_id TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	signed_in BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	expires_at DATETIME NOT NULL, browser TEXT, 
	CONSTRAINT sessions_pkey PRIMARY KEY (id), 
	CONSTRAINT sessions_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "sessions" VALUES('0647a0b52983113dce06636667326af1','u1','environment','7f69b781d812fc00bbbc598eb4b5d97629f84fd0cc7c457b2cd770e65fc3abd4',1,'2026-01-05 09:30:20.000000','2026-01-19 09:30:20.000000',NULL);
CREATE TABLE users (
	id TEXT NOT NULL, 
	domain TEXT, 
	mode TEXT NOT NULL, 
	conflicts TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	revision TEXT NOT NULL, 
	ontology_version INTEGER, 
	norms TEXT, 
	pins JSON, 
	turn_after BIGINT, 
	turn_noticed BIGINT, 
	history_revision BIGINT NOT NULL, 
	built_revision BIGINT NOT NULL, 
	build_failures INTEGER NOT NULL, profile_revision TEXT DEFAULT 'none' NOT NULL, escalations_opened BIGINT DEFAULT '0' NOT NULL, rewritten_at BIGINT DEFAULT '0' NOT NULL, contribute BOOLEAN DEFAULT 0 NOT NULL, use_community BOOLEAN DEFAULT 1 NOT NULL, 
	CONSTRAINT users_pkey PRIMARY KEY (id)
);
INSERT INTO "users" VALUES('u1','made-up errands','balanced','vote','2026-01-05 09:30:00.000000','0647a0b529830c6f95d93aa1f8e30ec8',2,'9149e7b5cb60587b','[{"id": "0647a0b3f85608cd26f6f9a4ef3d8446", "parameter": "data_type", "term": "calendar", "level": 5}]',NULL,NULL,10,9,0,'0647a0b529830deec71389fb278ec079',2,0,0,1);
CREATE INDEX decisions_by_user ON decisions (user_id, id);
CREATE INDEX escalations_by_user ON escalations (user_id, id);
CREATE INDEX escalations_expiring ON escalations (expires_at) WHERE status = 'pending';
CREATE INDEX escalations_once ON escalations (user_id, once_until) WHERE once_until IS NOT NULL;
CREATE INDEX escalations_pending ON escalations (user_id, key_id, flow_digest) WHERE status = 'pending';
CREATE UNIQUE INDEX judgments_by_user ON judgments (user_id, position);
CREATE INDEX judgments_standing ON judgments (user_id, flow_digest) WHERE status = 'standing';
CREATE UNIQUE INDEX keys_by_digest ON keys (digest);
CREATE INDEX keys_by_user ON keys (user_id, id);
CREATE UNIQUE INDEX sessions_by_digest ON sessions (digest);
CREATE INDEX sessions_by_user ON sessions (user_id, id);
CREATE INDEX sessions_expiring ON sessions (expires_at);
CREATE INDEX jobs_due ON jobs (kind, due_at);
CREATE INDEX retries_expiring ON retries (expires_at);
CREATE INDEX retries_by_user ON retries (user_id);
CREATE INDEX judgments_limited ON judgments (user_id) WHERE expires_at IS NOT NULL OR key_id IS NOT NULL;
CREATE INDEX decisions_dry_runs ON decisions (id) WHERE dry_run;
CREATE INDEX receipts_by_user ON receipts (user_id, expires_at);
CREATE INDEX receipts_expiring ON receipts (expires_at);
COMMIT;
