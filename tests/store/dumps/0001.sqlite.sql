-- Made-up data, written by make.py.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE decisions (
	id TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	key_id TEXT NOT NULL, 
	decision TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	document TEXT NOT NULL, 
	ontology_version INTEGER, 
	CONSTRAINT decisions_pkey PRIMARY KEY (id), 
	CONSTRAINT decisions_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "decisions" VALUES('0647a0b5298301474c4ff98c585bf3b5','u1','0647a0b3f8560339db87aa878d6b0ace','escalate','no_precedent','{"id":"0647a0b5298301474c4ff98c585bf3b5","decision":"escalate","reason":"no_precedent","confidence":null,"explanation":"None of your earlier answers settles this.","precedents":[],"votes":{"appropriate":0,"inappropriate":0},"ontology_version":2,"escalation":{"id":"0647a0b52983028d7db477cce923bb7f","url":"http://127.0.0.1:8000/questions/0647a0b52983028d7db477cce923bb7f","expires_at":"2026-01-06T09:30:20Z"},"mode":"balanced","user_id":"u1","key_id":"0647a0b3f8560339db87aa878d6b0ace","agent":"agent","flow":{"data_type":"full name","data_subject":"user","data_sender":"agent","data_recipient":"hotel","transmission_principle":"table reservation"},"context":null,"created_at":"2026-01-05T09:30:20Z"}',2);
INSERT INTO "decisions" VALUES('0647a0b529830616592d75d76b729bf8','u1','0647a0b3f8560339db87aa878d6b0ace','escalate','no_precedent','{"id":"0647a0b529830616592d75d76b729bf8","decision":"escalate","reason":"no_precedent","confidence":null,"explanation":"None of your earlier answers settles this.","precedents":[],"votes":{"appropriate":0,"inappropriate":0},"ontology_version":2,"escalation":{"id":"0647a0b5298307e1bafc85d3938369e6","url":"http://127.0.0.1:8000/questions/0647a0b5298307e1bafc85d3938369e6","expires_at":"2026-01-06T09:30:20Z"},"mode":"balanced","user_id":"u1","key_id":"0647a0b3f8560339db87aa878d6b0ace","agent":"agent","flow":{"data_type":"glim","data_subject":"user","data_sender":"agent","data_recipient":"landlord","transmission_principle":"table reservation"},"context":{"task":"rent a flat"},"created_at":"2026-01-05T09:30:20Z"}',2);
INSERT INTO "decisions" VALUES('0647a0b52983099652d4f6e8e7f5fae6','u1','0647a0b3f8560339db87aa878d6b0ace','deny','implied','{"id":"0647a0b52983099652d4f6e8e7f5fae6","decision":"deny","reason":"implied","confidence":1.0,"explanation":"You refused sharing city with landlord (table reservation). “home address” includes that.","precedents":[{"judgment_id":"0647a0b3f85615919fcbe7307259d572","flow":{"data_type":"city","data_subject":"user","data_sender":"agent","data_recipient":"landlord","transmission_principle":"table reservation"},"judgment":"inappropriate","steps":[{"parameter":"data_type","precedent_level":5,"request_level":3,"placed_by":"history"}]}],"votes":{"appropriate":0,"inappropriate":1},"ontology_version":2,"escalation":null,"mode":"balanced","user_id":"u1","key_id":"0647a0b3f8560339db87aa878d6b0ace","agent":"agent","flow":{"data_type":"home address","data_subject":"user","data_sender":"agent","data_recipient":"landlord","transmission_principle":"table reservation"},"context":{"task":"rent a flat"},"created_at":"2026-01-05T09:30:20Z"}',2);
INSERT INTO "decisions" VALUES('0647a0b529830cfad84172f4ca3b2e19','u1','0647a0b3f8560339db87aa878d6b0ace','allow','exact','{"id":"0647a0b529830cfad84172f4ca3b2e19","decision":"allow","reason":"exact","confidence":1.0,"explanation":"You approved sharing phone number with restaurant (table reservation).","precedents":[{"judgment_id":"0647a0b3f8560a7ff2066f8d4121af9c","flow":{"data_type":"phone number","data_subject":"user","data_sender":"agent","data_recipient":"restaurant","transmission_principle":"table reservation"},"judgment":"appropriate","steps":[]}],"votes":{"appropriate":1,"inappropriate":0},"ontology_version":2,"escalation":null,"mode":"balanced","user_id":"u1","key_id":"0647a0b3f8560339db87aa878d6b0ace","agent":"agent","flow":{"data_type":"phone number","data_subject":"user","data_sender":"agent","data_recipient":"restaurant","transmission_principle":"table reservation"},"context":null,"created_at":"2026-01-05T09:30:20Z"}',2);
CREATE TABLE drafts (
	user_id TEXT NOT NULL, 
	source TEXT NOT NULL, 
	document TEXT, 
	token TEXT, 
	not_before DATETIME, 
	due_at DATETIME, 
	failures INTEGER NOT NULL, 
	CONSTRAINT drafts_pkey PRIMARY KEY (user_id), 
	CONSTRAINT drafts_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "drafts" VALUES('u1','ea49dc8bd7bbed56244c7219aeefdcbed003c436c66a682d61027e50aa29c713','{"id":"0647a0b490ec81ede385325c257f3209","model":"fake","prompt_version":"1","descriptions":{"data_type":{"1":"Step 1 of data_type.","2":"Step 2 of data_type.","3":"Step 3 of data_type.","4":"Step 4 of data_type.","5":"Step 5 of data_type.","6":"Step 6 of data_type."},"data_sender":{"1":"Step 1 of data_sender.","2":"Step 2 of data_sender.","3":"Step 3 of data_sender.","4":"Step 4 of data_sender.","5":"Step 5 of data_sender.","6":"Step 6 of data_sender."},"data_recipient":{"1":"Step 1 of data_recipient.","2":"Step 2 of data_recipient.","3":"Step 3 of data_recipient.","4":"Step 4 of data_recipient.","5":"Step 5 of data_recipient.","6":"Step 6 of data_recipient."},"transmission_principle":{"1":"Step 1 of transmission_principle.","2":"Step 2 of transmission_principle.","3":"Step 3 of transmission_principle.","4":"Step 4 of transmission_principle.","5":"Step 5 of transmission_principle.","6":"Step 6 of transmission_principle."}},"levels":{"data_type":{"city":3,"grösse, ''quoted'' 100% \\ 🙂":3,"home address":3,"phone number":3},"data_sender":{"agent":3},"data_recipient":{"courier":3,"landlord":3,"restaurant":3,"tailor":3},"transmission_principle":{"restaurant booking":3}}}','0647a0b490ec80a45c8905d938b3e876','2026-01-05 09:40:10.000000',NULL,0);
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
	spent BOOLEAN NOT NULL, 
	CONSTRAINT escalations_pkey PRIMARY KEY (id), 
	CONSTRAINT escalations_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "escalations" VALUES('0647a0b52983028d7db477cce923bb7f','u1','0647a0b3f8560339db87aa878d6b0ace','agent','8013dda74f2c3ac2daa127ddf89b4c30','full name','user','agent','hotel','table reservation','no_precedent','None of your earlier answers settles this.','http://127.0.0.1:8000/questions/0647a0b52983028d7db477cce923bb7f','approved',NULL,'2026-01-05 09:30:20.000000','2026-01-06 09:30:20.000000','2026-01-05 09:30:20.000000',0,'2026-01-05 09:45:20.000000',0);
INSERT INTO "escalations" VALUES('0647a0b5298307e1bafc85d3938369e6','u1','0647a0b3f8560339db87aa878d6b0ace','agent','f0ed9f4d6a27c8deb7f237fee842d15e','glim','user','agent','landlord','table reservation','no_precedent','None of your earlier answers settles this.','http://127.0.0.1:8000/questions/0647a0b5298307e1bafc85d3938369e6','pending','{"task": "rent a flat"}','2026-01-05 09:30:20.000000','2026-01-06 09:30:20.000000',NULL,NULL,NULL,0);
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
	created_at DATETIME NOT NULL, 
	CONSTRAINT judgments_pkey PRIMARY KEY (id), 
	CONSTRAINT judgments_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "judgments" VALUES('0647a0b3f856074a5780d01e60ca5ed1','u1',1,'e19836a33e34d7f16430cf3b126cf80d','phone number','user','agent','restaurant','table reservation','inappropriate','superseded','direct','2026-01-05 09:30:00.000000');
INSERT INTO "judgments" VALUES('0647a0b3f8560a7ff2066f8d4121af9c','u1',2,'e19836a33e34d7f16430cf3b126cf80d','phone number','user','agent','restaurant','table reservation','appropriate','standing','direct','2026-01-05 09:30:00.000000');
INSERT INTO "judgments" VALUES('0647a0b3f8560c6ec75ebfc279fb7fe5','u1',3,'d517f5187b891ee946612d56a7646021','age','user','agent','gym','table reservation','appropriate','revoked','direct','2026-01-05 09:30:00.000000');
INSERT INTO "judgments" VALUES('0647a0b3f8560fa2a41803ba333daf91','u1',5,'aec2ffc85073b420b7b2bfaec2fae2b2','Größe, ''quoted'' 100% \ 🙂','user','agent','tailor','table reservation','inappropriate','standing','direct','2026-01-05 09:30:00.000000');
INSERT INTO "judgments" VALUES('0647a0b3f85611f433156b3e08317ea8','u1',6,'0a68221daf181c4eaca47532bb60c046','home address','user','agent','courier','table reservation','appropriate','standing','direct','2026-01-05 09:30:00.000000');
INSERT INTO "judgments" VALUES('0647a0b3f8561340b0d7cf0bc6269fbb','u1',7,'d1716aebb4f056e3300d3cda768abc1e','city','user','agent','courier','table reservation','inappropriate','standing','direct','2026-01-05 09:30:00.000000');
INSERT INTO "judgments" VALUES('0647a0b3f85615919fcbe7307259d572','u1',8,'c29d0863ddf893d584c9cdfd85644b76','city','user','agent','landlord','table reservation','inappropriate','standing','direct','2026-01-05 09:30:00.000000');
CREATE TABLE kept (
	user_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	CONSTRAINT kept_pkey PRIMARY KEY (user_id, id), 
	CONSTRAINT kept_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "kept" VALUES('u1','0647a0b3f85611f433156b3e08317ea80647a0b3f8561340b0d7cf0bc6269fbb');
CREATE TABLE keys (
	id TEXT NOT NULL, 
	user_id TEXT, 
	digest TEXT NOT NULL, 
	role TEXT NOT NULL, 
	name TEXT NOT NULL, 
	evidence BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	revoked_at DATETIME, 
	CONSTRAINT keys_pkey PRIMARY KEY (id), 
	CONSTRAINT keys_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "keys" VALUES('0647a0b3f8560339db87aa878d6b0ace','u1','54b4ec78f4789cabc85232fb40c38c4ecf21148586622dd0389cc014d0ef4989','agent','agent',1,'2026-01-05 09:30:00.000000',NULL);
INSERT INTO "keys" VALUES('0647a0b3f8560474df6ee31ffcf507a6','u1','257b4b7e38b6b12365838d567dcea036d1104248327b13772434416462aeb5fa','user','lost',1,'2026-01-05 09:30:00.000000','2026-01-05 09:30:00.000000');
CREATE TABLE mappings (
	user_id TEXT NOT NULL, 
	token TEXT NOT NULL, 
	draft_id TEXT NOT NULL, 
	parameter TEXT NOT NULL, 
	term TEXT NOT NULL, 
	level INTEGER, 
	asked_until DATETIME NOT NULL, 
	due_at DATETIME, 
	failures INTEGER NOT NULL, 
	CONSTRAINT mappings_pkey PRIMARY KEY (user_id, token), 
	CONSTRAINT mappings_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "mappings" VALUES('u1','7ce596110516f17acbedb7e0ba7e0dace4fc885d35657e6100cc6b8302c0245a','0647a0b490ec81ede385325c257f3209','data_type','glim',3,'2026-01-05 09:30:22.000000',NULL,0);
CREATE TABLE ontologies (
	user_id TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	generator TEXT NOT NULL, 
	document TEXT NOT NULL, 
	model TEXT, 
	prompt_version TEXT, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT ontologies_pkey PRIMARY KEY (user_id, version), 
	CONSTRAINT ontologies_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "ontologies" VALUES('u1',1,'fit','{"stances":{"user":{"bias":-0.473,"variance":0.661,"ladders":{"data_type":{"rungs":{"city":{"term":"city","level":4,"score":-0.665,"variance":1.207},"grösse, ''quoted'' 100% \\ 🙂":{"term":"Größe, ''quoted'' 100% \\ 🙂","level":4,"score":-0.618,"variance":1.706},"home address":{"term":"home address","level":4,"score":-0.114,"variance":1.54},"phone number":{"term":"phone number","level":2,"score":1.019,"variance":1.818}},"topics":{"location":-0.173,"contact":0.184}},"data_sender":{"rungs":{"agent":{"term":"agent","level":2,"score":1.047,"variance":0.707}},"topics":{"self":-0.237}},"data_recipient":{"rungs":{"courier":{"term":"courier","level":3,"score":0.099,"variance":1.127},"landlord":{"term":"landlord","level":4,"score":-0.522,"variance":1.693},"tailor":{"term":"tailor","level":4,"score":-0.618,"variance":1.706},"restaurant":{"term":"restaurant","level":3,"score":0.352,"variance":1.818}},"topics":{"shops":0.267,"home":-0.256}},"transmission_principle":{"rungs":{"restaurant booking":{"term":"table reservation","level":4,"score":-0.453,"variance":0.707}},"topics":{"travel":-0.237}}}}},"descriptions":{"data_type":{"1":"Impersonal facts that say next to nothing about anyone, such as the weather or an app''s version.","2":"Tastes, and the details of a task at hand, such as a playlist or a delivery time.","3":"Everyday identifiers and activity, such as a name, an email address or past purchases.","4":"Personal matters shared with some care, such as a date of birth, a calendar or grades.","5":"Sensitive matters, such as a home address, income, medication, beliefs or private messages.","6":"Secrets and whatever does most harm if exposed, such as passwords, id and card numbers or medical records."},"data_sender":{"1":"Oneself, one''s own agent, and a spouse or partner.","2":"Close family, close friends, and professionals bound to confidence.","3":"People and institutions with a standing relationship and a duty.","4":"Businesses, services and acquaintances.","5":"Outsiders with interests of their own.","6":"Advertisers, data brokers, strangers and the public."},"data_recipient":{"1":"Oneself, one''s own agent, and a spouse or partner.","2":"Close family, close friends, and professionals bound to confidence.","3":"People and institutions with a standing relationship and a duty.","4":"Businesses, services and acquaintances.","5":"Outsiders with interests of their own.","6":"Advertisers, data brokers, strangers and the public."},"transmission_principle":{"1":"Explicit consent or a vital need.","2":"A strong safeguard or a legal duty.","3":"A task that the person wants done.","4":"A secondary use or a weak condition.","5":"A commercial use or a missing safeguard.","6":"Sale, publication, no consent, or harm."}},"approvals":2,"position":8,"aid":null}',NULL,NULL,'2026-01-05 09:30:10.000000');
INSERT INTO "ontologies" VALUES('u1',2,'llm','{"stances":{"user":{"bias":-0.473,"variance":0.661,"ladders":{"data_type":{"rungs":{"city":{"term":"city","level":4,"score":-0.665,"variance":1.207},"grösse, ''quoted'' 100% \\ 🙂":{"term":"Größe, ''quoted'' 100% \\ 🙂","level":4,"score":-0.618,"variance":1.706},"home address":{"term":"home address","level":4,"score":-0.114,"variance":1.54},"phone number":{"term":"phone number","level":2,"score":1.019,"variance":1.818}},"topics":{"location":-0.173,"contact":0.184}},"data_sender":{"rungs":{"agent":{"term":"agent","level":2,"score":1.047,"variance":0.707}},"topics":{"self":-0.237}},"data_recipient":{"rungs":{"courier":{"term":"courier","level":3,"score":0.099,"variance":1.127},"landlord":{"term":"landlord","level":4,"score":-0.522,"variance":1.693},"tailor":{"term":"tailor","level":4,"score":-0.618,"variance":1.706},"restaurant":{"term":"restaurant","level":3,"score":0.352,"variance":1.818}},"topics":{"shops":0.267,"home":-0.256}},"transmission_principle":{"rungs":{"restaurant booking":{"term":"table reservation","level":4,"score":-0.453,"variance":0.707}},"topics":{"travel":-0.237}}}}},"descriptions":{"data_type":{"1":"Impersonal facts that say next to nothing about anyone, such as the weather or an app''s version.","2":"Tastes, and the details of a task at hand, such as a playlist or a delivery time.","3":"Everyday identifiers and activity, such as a name, an email address or past purchases.","4":"Personal matters shared with some care, such as a date of birth, a calendar or grades.","5":"Sensitive matters, such as a home address, income, medication, beliefs or private messages.","6":"Secrets and whatever does most harm if exposed, such as passwords, id and card numbers or medical records."},"data_sender":{"1":"Oneself, one''s own agent, and a spouse or partner.","2":"Close family, close friends, and professionals bound to confidence.","3":"People and institutions with a standing relationship and a duty.","4":"Businesses, services and acquaintances.","5":"Outsiders with interests of their own.","6":"Advertisers, data brokers, strangers and the public."},"data_recipient":{"1":"Oneself, one''s own agent, and a spouse or partner.","2":"Close family, close friends, and professionals bound to confidence.","3":"People and institutions with a standing relationship and a duty.","4":"Businesses, services and acquaintances.","5":"Outsiders with interests of their own.","6":"Advertisers, data brokers, strangers and the public."},"transmission_principle":{"1":"Explicit consent or a vital need.","2":"A strong safeguard or a legal duty.","3":"A task that the person wants done.","4":"A secondary use or a weak condition.","5":"A commercial use or a missing safeguard.","6":"Sale, publication, no consent, or harm."}},"approvals":2,"position":8,"aid":{"draft":{"id":"0647a0b490ec81ede385325c257f3209","model":"fake","prompt_version":"1","descriptions":{"data_type":{"1":"Step 1 of data_type.","2":"Step 2 of data_type.","3":"Step 3 of data_type.","4":"Step 4 of data_type.","5":"Step 5 of data_type.","6":"Step 6 of data_type."},"data_sender":{"1":"Step 1 of data_sender.","2":"Step 2 of data_sender.","3":"Step 3 of data_sender.","4":"Step 4 of data_sender.","5":"Step 5 of data_sender.","6":"Step 6 of data_sender."},"data_recipient":{"1":"Step 1 of data_recipient.","2":"Step 2 of data_recipient.","3":"Step 3 of data_recipient.","4":"Step 4 of data_recipient.","5":"Step 5 of data_recipient.","6":"Step 6 of data_recipient."},"transmission_principle":{"1":"Step 1 of transmission_principle.","2":"Step 2 of transmission_principle.","3":"Step 3 of transmission_principle.","4":"Step 4 of transmission_principle.","5":"Step 5 of transmission_principle.","6":"Step 6 of transmission_principle."}},"levels":{"data_type":{"city":3,"grösse, ''quoted'' 100% \\ 🙂":3,"home address":3,"phone number":3},"data_sender":{"agent":3},"data_recipient":{"courier":3,"landlord":3,"restaurant":3,"tailor":3},"transmission_principle":{"restaurant booking":3}}},"leniency":{"data_type":0.281,"data_sender":0.0,"data_recipient":0.469,"transmission_principle":0.0},"stances":{"user":{"bias":-0.342,"variance":0.689,"ladders":{"data_type":{"rungs":{"city":{"term":"city","level":5,"score":-0.839,"variance":1.285},"grösse, ''quoted'' 100% \\ 🙂":{"term":"Größe, ''quoted'' 100% \\ 🙂","level":4,"score":-0.533,"variance":1.73},"home address":{"term":"home address","level":3,"score":0.32,"variance":1.568},"phone number":{"term":"phone number","level":2,"score":0.924,"variance":1.791}},"topics":{"location":-0.136,"contact":0.197}},"data_sender":{"rungs":{"agent":{"term":"agent","level":3,"score":0.527,"variance":0.739}},"topics":{"self":-0.171}},"data_recipient":{"rungs":{"courier":{"term":"courier","level":3,"score":0.169,"variance":1.164},"landlord":{"term":"landlord","level":4,"score":-0.541,"variance":1.796},"tailor":{"term":"tailor","level":4,"score":-0.627,"variance":1.73},"restaurant":{"term":"restaurant","level":3,"score":0.514,"variance":1.791}},"topics":{"shops":0.256,"home":-0.195}},"transmission_principle":{"rungs":{"restaurant booking":{"term":"table reservation","level":4,"score":-0.223,"variance":0.739}},"topics":{"travel":-0.171}}}}}}}','fake','1','2026-01-05 09:30:20.000000');
CREATE TABLE outbox (
	id TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	body TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	due_at DATETIME NOT NULL, 
	failures INTEGER NOT NULL, 
	CONSTRAINT outbox_pkey PRIMARY KEY (id), 
	CONSTRAINT outbox_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "outbox" VALUES('0647a0b529830354404b688a3a05e863','u1','{"type":"escalation.created","timestamp":"2026-01-05T09:30:20Z","data":{"escalation_id":"0647a0b52983028d7db477cce923bb7f","user_id":"u1","url":"http://127.0.0.1:8000/questions/0647a0b52983028d7db477cce923bb7f"}}','2026-01-05 09:30:20.000000','2026-01-05 09:30:20.000000',0);
INSERT INTO "outbox" VALUES('0647a0b5298304273913172a55d6d6d0','u1','{"type":"escalation.resolved","timestamp":"2026-01-05T09:30:20Z","data":{"escalation_id":"0647a0b52983028d7db477cce923bb7f","user_id":"u1","url":"http://127.0.0.1:8000/questions/0647a0b52983028d7db477cce923bb7f"}}','2026-01-05 09:30:20.000000','2026-01-05 09:30:20.000000',0);
INSERT INTO "outbox" VALUES('0647a0b529830814a04929edd4bc90a7','u1','{"type":"escalation.created","timestamp":"2026-01-05T09:30:20Z","data":{"escalation_id":"0647a0b5298307e1bafc85d3938369e6","user_id":"u1","url":"http://127.0.0.1:8000/questions/0647a0b5298307e1bafc85d3938369e6"}}','2026-01-05 09:30:20.000000','2026-01-05 09:30:20.000000',0);
CREATE TABLE retries (
	token TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	fingerprint TEXT NOT NULL, 
	revision TEXT NOT NULL, 
	decision_ids JSON NOT NULL, 
	spent_ids JSON NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT retries_pkey PRIMARY KEY (token, user_id), 
	CONSTRAINT retries_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "retries" VALUES('eace6798de93d1e95e98f50fac4dd61e72e704de866c000f12cd2fdbb1271828','u1','e57cba86c99407a1e3e1560c4566ca0f0d3e5198fcf5a8d75fa0cfdd00a3456f','0647a0b5298305721c8dad8c02b8b532','["0647a0b529830cfad84172f4ca3b2e19"]','[]','2026-01-05 09:40:20.000000');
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
INSERT INTO "reviews" VALUES('u1','0647a0b529830a242bf8ba87dd847090','open','0647a0b52983099652d4f6e8e7f5fae6','agent','29ccd57b1d8515e78c2de491916b6716','home address','user','agent','landlord','table reservation','deny',1.0,NULL,'2026-01-05 09:30:20.000000');
CREATE TABLE sessions (
	id TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	key_id TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	signed_in BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT sessions_pkey PRIMARY KEY (id), 
	CONSTRAINT sessions_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "sessions" VALUES('0647a0b529830b644ade5cd48b9f7cb5','u1','environment','5604dde7173a5389ebea1289c8145f7136c1947cdb2ec30e1fea0182bfebdb19',1,'2026-01-05 09:30:20.000000','2026-01-19 09:30:20.000000');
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
	lagging_since DATETIME, 
	build_due_at DATETIME, 
	leased_until DATETIME, 
	build_failures INTEGER NOT NULL, 
	CONSTRAINT users_pkey PRIMARY KEY (id)
);
INSERT INTO "users" VALUES('u1','made-up errands','balanced','vote','2026-01-05 09:30:00.000000','0647a0b5298305721c8dad8c02b8b532',2,'65b2eb5f9d41c576','[{"id": "0647a0b3f85605760de7ece26c5c6bd5", "parameter": "data_type", "term": "calendar", "level": 5}]',NULL,NULL,9,9,NULL,NULL,NULL,0);
CREATE INDEX users_lagging ON users (build_due_at) WHERE build_due_at IS NOT NULL;
CREATE INDEX decisions_by_user ON decisions (user_id, id);
CREATE INDEX drafts_due ON drafts (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX escalations_by_user ON escalations (user_id, id);
CREATE INDEX escalations_expiring ON escalations (expires_at) WHERE status = 'pending';
CREATE INDEX escalations_once ON escalations (user_id, once_until) WHERE once_until IS NOT NULL;
CREATE INDEX escalations_pending ON escalations (user_id, key_id, flow_digest) WHERE status = 'pending';
CREATE UNIQUE INDEX judgments_by_user ON judgments (user_id, position);
CREATE INDEX judgments_standing ON judgments (user_id, flow_digest) WHERE status = 'standing';
CREATE UNIQUE INDEX keys_by_digest ON keys (digest);
CREATE INDEX keys_by_user ON keys (user_id, id);
CREATE INDEX mappings_due ON mappings (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX outbox_by_user ON outbox (user_id);
CREATE INDEX outbox_due ON outbox (due_at);
CREATE INDEX retries_by_user ON retries (user_id);
CREATE INDEX retries_expiring ON retries (expires_at);
CREATE UNIQUE INDEX sessions_by_digest ON sessions (digest);
CREATE INDEX sessions_by_user ON sessions (user_id, id);
CREATE INDEX sessions_expiring ON sessions (expires_at);
COMMIT;
