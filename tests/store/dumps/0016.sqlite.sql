-- Made-up data, written by make.py.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0016');
CREATE TABLE "attempts" (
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
INSERT INTO "attempts" VALUES('1fe9536f0cae4f603f5b713a0ad9b6dabb591f0a2c6f2bd974aafa7da5c82caa','u1','e57cba86c99407a1e3e1560c4566ca0f0d3e5198fcf5a8d75fa0cfdd00a3456f','0647a0b529830daa0037d346ab9542d80647a0b52983103baf11848a8623620c','["0647a0b52983135b6e9cff16e2242c7f"]','[]','2026-01-05 09:40:20.000000',0);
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
INSERT INTO "decisions" VALUES('0647a0b52983013b42503268abd2c164','u1','0647a0b3f856069cd05390babc3ee9cd','escalate','low_confidence','{"id":"0647a0b52983013b42503268abd2c164","decision":"escalate","reason":"low_confidence","confidence":0.557,"explanation":"Your earlier answers do not make Ariel sure enough of what you would say.","precedents":[{"judgment_id":"0647a0b3f85610e43b1ac37d116b74fc","flow":{"data_type":"phone number","data_subject":"user","data_sender":"agent","data_recipient":"restaurant","transmission_principle":"table reservation"},"judgment":"appropriate","steps":[{"parameter":"data_type","precedent_level":3,"request_level":3,"placed_by":"norms","link":"level"},{"parameter":"data_recipient","precedent_level":4,"request_level":4,"placed_by":"norms","link":"level"}]},{"judgment_id":"0647a0b3f8561be025883962b896c5fb","flow":{"data_type":"home address","data_subject":"user","data_sender":"agent","data_recipient":"courier","transmission_principle":"table reservation"},"judgment":"appropriate","steps":[{"parameter":"data_type","precedent_level":5,"request_level":3,"placed_by":"norms","link":"level"},{"parameter":"data_recipient","precedent_level":4,"request_level":4,"placed_by":"norms","link":"level"}]}],"votes":{"appropriate":2,"inappropriate":0},"ontology_version":2,"escalation":{"id":"0647a0b529830278a371f694e51ddcf4","url":"http://127.0.0.1:8000/questions/0647a0b529830278a371f694e51ddcf4","expires_at":"2026-01-06T09:30:20Z"},"mode":"balanced","user_id":"u1","key_id":"0647a0b3f856069cd05390babc3ee9cd","agent":"agent","flow":{"data_type":"full name","data_subject":"user","data_sender":"agent","data_recipient":"hotel","transmission_principle":"table reservation"},"context":null,"created_at":"2026-01-05T09:30:20Z","recipient_role":null,"dry_run":false,"check":null,"rule":null}',2,0);
INSERT INTO "decisions" VALUES('0647a0b5298306aab9a3fdec863b1612','u1','0647a0b3f856069cd05390babc3ee9cd','escalate','low_confidence','{"id":"0647a0b5298306aab9a3fdec863b1612","decision":"escalate","reason":"low_confidence","confidence":0.361,"explanation":"Your earlier answers do not make Ariel sure enough of what you would say.","precedents":[{"judgment_id":"0647a0b3f85610e43b1ac37d116b74fc","flow":{"data_type":"phone number","data_subject":"user","data_sender":"agent","data_recipient":"restaurant","transmission_principle":"table reservation"},"judgment":"appropriate","steps":[{"parameter":"data_type","precedent_level":3,"request_level":3,"placed_by":"llm","link":"level"},{"parameter":"data_recipient","precedent_level":4,"request_level":4,"placed_by":"history","link":"level"}]},{"judgment_id":"0647a0b3f8561be025883962b896c5fb","flow":{"data_type":"home address","data_subject":"user","data_sender":"agent","data_recipient":"courier","transmission_principle":"table reservation"},"judgment":"appropriate","steps":[{"parameter":"data_type","precedent_level":5,"request_level":3,"placed_by":"llm","link":"level"},{"parameter":"data_recipient","precedent_level":4,"request_level":4,"placed_by":"history","link":"level"}]}],"votes":{"appropriate":2,"inappropriate":0},"ontology_version":2,"escalation":{"id":"0647a0b5298307898a93990a553ef989","url":"http://127.0.0.1:8000/questions/0647a0b5298307898a93990a553ef989","expires_at":"2026-01-06T09:30:20Z"},"mode":"balanced","user_id":"u1","key_id":"0647a0b3f856069cd05390babc3ee9cd","agent":"agent","flow":{"data_type":"glim","data_subject":"user","data_sender":"agent","data_recipient":"landlord","transmission_principle":"table reservation"},"context":{"task":"rent a flat"},"created_at":"2026-01-05T09:30:20Z","recipient_role":null,"dry_run":false,"check":null,"rule":null}',2,0);
INSERT INTO "decisions" VALUES('0647a0b52983090dee994d0c937b9e4b','u1','0647a0b3f856069cd05390babc3ee9cd','deny','implied','{"id":"0647a0b52983090dee994d0c937b9e4b","decision":"deny","reason":"implied","confidence":1.0,"explanation":"You refused sharing city with landlord (table reservation). “home address” includes or falls under that.","precedents":[{"judgment_id":"0647a0b3f8562157255ea1f22c42ee1b","flow":{"data_type":"city","data_subject":"user","data_sender":"agent","data_recipient":"landlord","transmission_principle":"table reservation"},"judgment":"inappropriate","steps":[{"parameter":"data_type","precedent_level":5,"request_level":3,"placed_by":"history","link":"level"}]}],"votes":{"appropriate":0,"inappropriate":1},"ontology_version":2,"escalation":null,"mode":"balanced","user_id":"u1","key_id":"0647a0b3f856069cd05390babc3ee9cd","agent":"agent","flow":{"data_type":"home address","data_subject":"user","data_sender":"agent","data_recipient":"landlord","transmission_principle":"table reservation"},"context":{"task":"rent a flat"},"created_at":"2026-01-05T09:30:20Z","recipient_role":null,"dry_run":false,"check":null,"rule":null}',2,0);
INSERT INTO "decisions" VALUES('0647a0b52983135b6e9cff16e2242c7f','u1','0647a0b3f856069cd05390babc3ee9cd','allow','exact','{"id":"0647a0b52983135b6e9cff16e2242c7f","decision":"allow","reason":"exact","confidence":1.0,"explanation":"You approved sharing phone number with restaurant (table reservation).","precedents":[{"judgment_id":"0647a0b3f85610e43b1ac37d116b74fc","flow":{"data_type":"phone number","data_subject":"user","data_sender":"agent","data_recipient":"restaurant","transmission_principle":"table reservation"},"judgment":"appropriate","steps":[]}],"votes":{"appropriate":1,"inappropriate":0},"ontology_version":2,"escalation":null,"mode":"balanced","user_id":"u1","key_id":"0647a0b3f856069cd05390babc3ee9cd","agent":"agent","flow":{"data_type":"phone number","data_subject":"user","data_sender":"agent","data_recipient":"restaurant","transmission_principle":"table reservation"},"context":null,"created_at":"2026-01-05T09:30:20Z","recipient_role":null,"dry_run":false,"check":null,"rule":null}',2,0);
CREATE TABLE drafts (
	user_id TEXT NOT NULL, 
	source TEXT NOT NULL, 
	document TEXT, 
	not_before DATETIME, 
	CONSTRAINT drafts_pkey PRIMARY KEY (user_id), 
	CONSTRAINT drafts_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "drafts" VALUES('u1','c96775bac842d95461d6c3615d8ec4dbbb422de059e6ed6acab0ccbb63134ee8','{"id":"0647a0b490ec82b12040bc07db01b3e8","model":"fake","prompt_version":"1","descriptions":{"data_type":{"1":"Step 1 of data_type.","2":"Step 2 of data_type.","3":"Step 3 of data_type.","4":"Step 4 of data_type.","5":"Step 5 of data_type.","6":"Step 6 of data_type."},"data_sender":{"1":"Step 1 of data_sender.","2":"Step 2 of data_sender.","3":"Step 3 of data_sender.","4":"Step 4 of data_sender.","5":"Step 5 of data_sender.","6":"Step 6 of data_sender."},"data_recipient":{"1":"Step 1 of data_recipient.","2":"Step 2 of data_recipient.","3":"Step 3 of data_recipient.","4":"Step 4 of data_recipient.","5":"Step 5 of data_recipient.","6":"Step 6 of data_recipient."},"transmission_principle":{"1":"Step 1 of transmission_principle.","2":"Step 2 of transmission_principle.","3":"Step 3 of transmission_principle.","4":"Step 4 of transmission_principle.","5":"Step 5 of transmission_principle.","6":"Step 6 of transmission_principle."}},"levels":{"data_type":{"city":3,"grösse, ''quoted'' 100% \\ 🙂":3,"home address":3,"phone number":3},"data_sender":{"agent":3},"data_recipient":{"courier":3,"landlord":3,"restaurant":3,"tailor":3},"transmission_principle":{"restaurant booking":3}}}','2026-01-05 09:40:10.000000');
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
INSERT INTO "escalations" VALUES('0647a0b529830278a371f694e51ddcf4','u1','0647a0b3f856069cd05390babc3ee9cd','agent','8013dda74f2c3ac2daa127ddf89b4c30','full name','user','agent','hotel','table reservation','low_confidence','Your earlier answers do not make Ariel sure enough of what you would say.','http://127.0.0.1:8000/questions/0647a0b529830278a371f694e51ddcf4','approved',NULL,'2026-01-05 09:30:20.000000','2026-01-06 09:30:20.000000','2026-01-05 09:30:20.000000',0,'2026-01-05 09:45:20.000000',0,0,1,9,NULL,NULL,NULL,NULL);
INSERT INTO "escalations" VALUES('0647a0b5298307898a93990a553ef989','u1','0647a0b3f856069cd05390babc3ee9cd','agent','f0ed9f4d6a27c8deb7f237fee842d15e','glim','user','agent','landlord','table reservation','low_confidence','Your earlier answers do not make Ariel sure enough of what you would say.','http://127.0.0.1:8000/questions/0647a0b5298307898a93990a553ef989','pending','{"task": "rent a flat"}','2026-01-05 09:30:20.000000','2026-01-06 09:30:20.000000',NULL,NULL,NULL,0,0,1,NULL,NULL,NULL,NULL,NULL);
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
INSERT INTO "jobs" VALUES('u1','webhook','0647a0b52983037746cb36140872ce20','{"type":"escalation.created","timestamp":"2026-01-05T09:30:20Z","data":{"escalation_id":"0647a0b529830278a371f694e51ddcf4","user_id":"u1","url":"http://127.0.0.1:8000/questions/0647a0b529830278a371f694e51ddcf4"}}','2026-01-05 09:30:20.000000','2026-01-05 09:30:20.000000',0,NULL,NULL);
INSERT INTO "jobs" VALUES('u1','webhook','0647a0b529830421ed44b0e41f1e95c7','{"type":"escalation.resolved","timestamp":"2026-01-05T09:30:20Z","data":{"escalation_id":"0647a0b529830278a371f694e51ddcf4","user_id":"u1","url":"http://127.0.0.1:8000/questions/0647a0b529830278a371f694e51ddcf4"}}','2026-01-05 09:30:20.000000','2026-01-05 09:30:20.000000',0,NULL,NULL);
INSERT INTO "jobs" VALUES('u1','webhook','0647a0b5298308280cf7180b41c4e1a2','{"type":"escalation.created","timestamp":"2026-01-05T09:30:20Z","data":{"escalation_id":"0647a0b5298307898a93990a553ef989","user_id":"u1","url":"http://127.0.0.1:8000/questions/0647a0b5298307898a93990a553ef989"}}','2026-01-05 09:30:20.000000','2026-01-05 09:30:20.000000',0,NULL,NULL);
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
INSERT INTO "judgments" VALUES('0647a0b3f8560b7590f8ca646a251a45','u1',1,'e19836a33e34d7f16430cf3b126cf80d','phone number','user','agent','restaurant','table reservation','inappropriate','superseded','direct','2026-01-05 09:30:00.000000',NULL,NULL,NULL,NULL);
INSERT INTO "judgments" VALUES('0647a0b3f85610e43b1ac37d116b74fc','u1',2,'e19836a33e34d7f16430cf3b126cf80d','phone number','user','agent','restaurant','table reservation','appropriate','standing','direct','2026-01-05 09:30:00.000000',NULL,NULL,NULL,NULL);
INSERT INTO "judgments" VALUES('0647a0b3f856139b53994fdf2315e782','u1',3,'d517f5187b891ee946612d56a7646021','age','user','agent','gym','table reservation','appropriate','revoked','direct','2026-01-05 09:30:00.000000',4,NULL,NULL,NULL);
INSERT INTO "judgments" VALUES('0647a0b3f85618499c286afff692df3e','u1',5,'aec2ffc85073b420b7b2bfaec2fae2b2','Größe, ''quoted'' 100% \ 🙂','user','agent','tailor','table reservation','inappropriate','standing','direct','2026-01-05 09:30:00.000000',NULL,NULL,NULL,NULL);
INSERT INTO "judgments" VALUES('0647a0b3f8561be025883962b896c5fb','u1',6,'0a68221daf181c4eaca47532bb60c046','home address','user','agent','courier','table reservation','appropriate','standing','direct','2026-01-05 09:30:00.000000',NULL,NULL,NULL,NULL);
INSERT INTO "judgments" VALUES('0647a0b3f8561e25c104f2923dd699df','u1',7,'d1716aebb4f056e3300d3cda768abc1e','city','user','agent','courier','table reservation','inappropriate','standing','direct','2026-01-05 09:30:00.000000',NULL,NULL,NULL,NULL);
INSERT INTO "judgments" VALUES('0647a0b3f8562157255ea1f22c42ee1b','u1',8,'c29d0863ddf893d584c9cdfd85644b76','city','user','agent','landlord','table reservation','inappropriate','standing','direct','2026-01-05 09:30:00.000000',NULL,NULL,NULL,NULL);
CREATE TABLE kept (
	user_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	CONSTRAINT kept_pkey PRIMARY KEY (user_id, id), 
	CONSTRAINT kept_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "kept" VALUES('u1','0647a0b3f8561be025883962b896c5fb0647a0b3f8561e25c104f2923dd699df');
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
INSERT INTO "keys" VALUES('0647a0b3f856069cd05390babc3ee9cd','u1','d361fa4192c5c3e99f943f2a17475c50d91ef7dcec41b069c3369529947bfd78','agent','agent',1,'2026-01-05 09:30:00.000000',NULL,NULL,NULL,'b4e4','2026-01-05 09:30:20.000000');
INSERT INTO "keys" VALUES('0647a0b3f85607d4cfdf4fba02507b65','u1','494bcf89a26632252dada406ee12a1e73f1cc8510468acd228ca9050bee52774','user','lost',1,'2026-01-05 09:30:00.000000','2026-01-05 09:30:00.000000',NULL,NULL,'b3ac',NULL);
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
INSERT INTO "mappings" VALUES('u1','ba7bcb1ec58c1f066b71f02b5761c1acad31b57094215a3ad84f4139fd299514','0647a0b490ec82b12040bc07db01b3e8','data_type','glim',3,'2026-01-05 09:30:22.000000');
CREATE TABLE memories (
	user_id TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	facts JSON NOT NULL, 
	expires_at DATETIME, 
	CONSTRAINT memories_pkey PRIMARY KEY (user_id, digest), 
	CONSTRAINT memories_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "memories" VALUES('u1','aa5e49484d4856860aef829ad7e37e5d','{"people": [], "senders": [], "has_others": false, "is_public": false, "holds": [["unread", "unread content", "user"]], "is_read": true}','2026-01-06 09:30:20.000000');
INSERT INTO "memories" VALUES('u1','103c3d7bf3ef330aa6570c5f33168013','{}','2026-01-06 09:30:20.000000');
CREATE TABLE "ontologies" (
	user_id TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	generator TEXT NOT NULL, 
	model TEXT, 
	prompt_version TEXT, 
	created_at DATETIME NOT NULL, 
	compressed BLOB, community TEXT, 
	CONSTRAINT ontologies_pkey PRIMARY KEY (user_id, version), 
	CONSTRAINT ontologies_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "ontologies" VALUES('u1',1,'fit',NULL,NULL,'2026-01-05 09:30:10.000000',X'789CED584B8EDB4610BD4A4340301B5A20A9FFEC9CC008B2B2816437168C1659921A43B2E9EEA6C682319BDC222BDF2217F0857284BC6A921A9223C51E385E24989586CDEEFABC7A55FD381F47D239E5AA94ECE8FAE3A8B264F877A3249E5F84E3E972158C0ED228592434BA0EC7F34530CA649A92F10752E9E43B772C891F4C55ECFC6AA2DC917F1D997C745D3FE2181D281B5DCF82914DB4216F7FB15C76ED47E368B9B80F463BF3F94F6B291057EF2BED28BD125118FE20DEBE157F7DFAE3F78EE99FB1F1F3A78B1B4F4EA75DA7D3D5BCEF74B15CC1E95EE724909A216B3B2E7ACBE70D46ABBEBDD93486BD72AF0B1245956F6A501B7BBDE593BDF8642F1CAF16D3BEBDE574760F834E972AF1A1653A914EE9C27B8F23D424D1859389E3E3D122F210EAAAEC54E3E645349E23710FF17A98ED0D966771E0435F0F43BF0164F132F071AC39105F754B455A2776AABBDC51E13AA9D6CF67728CC661DCE7D5225AF653B4946DEBF4A6D35E3A8D931BBC9A4751E08F3E44652851A56AC27820A4AE8CEA55A15DB950D0D9A0A251BCBC67E21769A64DDAB1735A3A6F681E0F0CCD679C8D930A873A669A85F34DB21C1AA9F98ACA395919D983BCB3783236E9702B5CCDBEC02DBBD70C34B64EE39A2675199AC63CB1AA85F48619370D3C46EB2E465CA105B8E9935E3F247DD3B4A0CF63DDCFE311D51CD66DAEAC05DBDF954615286FD69F360FE7C546EB5B55EC7AC06E3212D842E650B7CC8542F5090982CEE23E2E88C41F3B43C993DB2129B1AB204AFD26FE83527F3E8C27FE1DA66E6254C9613D9EA611A2FF252F3168752133B145775BE1F6D2092B8FA2A00F4E382D0AEDF6702DE446574EC8E288C60D84AD92BD90BC9DC41D49FC18A10D5E0B599657561C60154EC70023869BDFA4756403BC4FFD9194B85656E8AD90C2497B2BE0758FB70F96A5283379CC9475DE308E640A568FC2A99CD8EE04765FF14A8A68558A8E545BF0C57A27C8451D3096BAF60A991387202887F37634B1F512E189B232C95E5AB26C7C0AE36F5A64725C616CD8EEA5A154DC29B71796A75B82E7AE07C04B9CD34619B7872B6CC830C4A4C76667645A1B9FC1F8AF54588518A9B5DEB5D31D9D81002535479E53AAEAA91C880DD0A06D1DBC5107F69B63334697F730F71E1243AE86E30E5505278D483559916BCB689B5CA8ADA00FA5B6D4011E60D83BF4177B4EFD69A49936B3DA7BAC03C940FA84F78D478F273673EB75413C630301C68012FA0EE4E0D15AD3400A5B6AC8811A7FE30A322D5B7ECA1011F898AB0C054CEA27CC82226D28541ABD25DFB11224023199565AE08ADA321192133FDE904633FB33AAB0AC437C2BD42544040E6F98DC86320FACDDABB2892EADDCB165C28F955548C63285B9CF55422DCDDE5752E16284CF53695F57CE2AD62FB51BBC269E209EED20BF320C455BA59729CAE294F50C6010C5C6E8DB9A0F3C9A762DA3B96DCA6A93A9E401EFDE5DF40CF97786FCF24DC1D0BFFA5062A3720C09FAA0995A984168149ECC2DD22FD9890600566E6957716BF99D19EDB0B38560E277FAC9E827B20FC5CF2371877BC8A2910B6AB182497422CF99A368CA2B792ADF722CA972CD209EF9AD9825399944C1D969AF4FAA1BD26986607E050D06CDE429749B61C087798C001DC083C16FF401ECF03A0C4345D50212FA3BCB705316559605A30D266C86CA7AA1F58F5F06D150A4868BF82B3E0DFE7565DF574A936820B7C2E53729FBD9507A2DA78BA74AFBAEFC9A4F7ADF3BF1389A5C52F60C714FD7878B594F750C143C2BA7B9574E8B730A3EC29716BBFB16011F7504FC6C31803A0EA30B0A3E1C48C78E828FBD3EC4D12F29F8A72866185C4DCEF1E0A99F01E1647EAEFA5F2DBC7BC6E27EC33C2E7D23BCCF00D655CE4C719FCF3AE869F06EF1078ABA57FAEF28A87BDF19F1E0C37E1E5DD6D3C37C7B7ABA4B91737A1AF93DCBE96739FD2CA7FFC7DAEE594E3FCBE9FF869C9E5F90D3F533A62ECF1FBE9D60A32A0C49DC605B9821BECDF3BC2AFC3F6B79F7FD13B7FF0D742DEAD8',NULL);
INSERT INTO "ontologies" VALUES('u1',2,'llm','fake','1','2026-01-05 09:30:20.000000',X'789CED5ACB8EE4B615FD15A28060367241D4BB66E7044690950D38BB7663C092585D44EB6592EA9E82D19BFC4556FE8BFC807F289F907BA95215C992FAE19E7190A0563DD2252FEFE3F0883C53BFAC98D6420F1557AB8FBFAC06C525FEDD0A06CFDF84EBA4D804AB0726056B4BBEFA18AEB33C58D5ACAAB834132AA6D9277DE8393EC8A1BD336F4BA10FF85773D9AC3E8E8F308D3FF07AF5310D56AAEC2437FEF3A2B0FDD3352DF2A76075277FFB97523C201F7E1E3ACDAB0F8486E19FC84F3F917FFFFACF7F58AEFF0A037FFB7571E069D1C45E34D964EEA279B18145F75DC309A426B952D612CEEB798774E3FA4B9308FCF5FBAEE5A41D9AED58D4A33FE7F5C95F74F217AE3779E2FA2B92F4091CEAAE17A509ADEE4AA645D79AD5230A3D29BB56B352E3749A5353C26EE8AD6EDC7C43D719246E4A7CEB677B03AFD32830A1DFFAA1DF40C9A2223071DC6220A6EB8AB7D598D8A9EFEC8EB7DA4A757C9EC991AEC3C8C5554E0B3745C5EBDD985E9238E91C17B90153466960A69EA392BC14BD38867106643748E174617AB3D0D0D4EB288D8A27047E5BD59DAC2C3FA757F38EB2C87394A5988D660226596E8E2FE63749E13B19F10A9DD36C90CC29B9F5F2E42CB6B0156ED217B0A5F61D161A8626D10893B10DC78D7942D554D21B445C12981ADDDA35C20EE5804D93F4ED39E99BE3163479DCBA795C404DC37BD508A500ED9F7A295A686FEDB2CD793ED976DDBD68EF9CC26E6B4E6008970FE3965968940B4800681AB9758148CCB419489E96F54109A35ACE2B3308FFC12B333F8C626303D62DA5E831AC4B36A510FDDF9A1E88B66B594D76B0BB15D17BA6896207D2F2CF9AE88EB49DDEC3D2846DBB4113D61E60E306440DE59E301CCEC92367F047924E8299B0BEFFA0C803788545D7508C0896F93B539AAB00EC95995271EC9522DD8E30A299BA27B0EA1EAC67CF8CF4353BD44269E318A6D402BC1E88160D47BF31F8FD0EDF5410ADA860478A1DE04599452017F100B464FB6B59C33104C21B587CA226F4DE4378A41F64B9678A2B749E80F31FA6CA34F00943C76ACF24AFC8A3D07BA290DD4A78B65780F272CC692BA4DEC35230A0061263A636779255A3F3149CFFC85B2520463E79B7FDD8D419108064879137BC12232B07640BD5E0BB3178291E70DD06060375991532B34229B91ECBF1085D054C4A52755C91A653586DD910B123FC73DF296E151E8AA11E617FE1CA95990D695647AE362B8E81D400FA12C7AD57978C8DD8FABEE5C8B10101C40024BA47000752EB08034654DFC17160ACBFD42D97135AFE52434480C746D4D0C0727C022E68AB23847AD9EDB8D9B10C4004C0445875043E513B044279C2C70FBC83CD6CE68856E139C46C85B1851081060B825BF2DA1456ED457F8CAE1AF46142C29F072520198510C67D2E4A3EC1ECE78109F830C29AA7D67E3F6825F0FC322E03668E0C62D00EE017124B3175E9DB0ADAA2853208C02292ADECEE473C2035DD4D88C66DD30FDB5A94E77A3BDFA26BC9BF72C997BF1458FAEF3EF73050682C09EC83236B0107C14641669E2AFD2D2ED2410114DBF1BB01B7961959F33B1839952036230D331A4636A1183E228FF01D52B0915B3ED50A5CC24E449E3990637B19B2F23DC652097D24E2D40C052E69B82C052C761A6B92B2433A7108F05770ACC19179DA6ECA30C0C94823501D280F10BFEC1E001DE61C06A422C603249CBFEBBA315F1FC97606AA02BE52AB304B72166E934DC8CB22DAD2284CC26D19E6D536A4DB98171042D355F8415CEDD83D8747F0DFF4FAD3F1DB02EFE9EA159FB81F35EF0945249C4C532F8C29BA30C59329BE30259329B930A59329BD30659329F34CF3C4E9453C1A17623E1B67A23E1B67E23E1B67223F1B67629F8C8B34E42570B22FE4E0D867D270EC339938F699641CFB4C3E96FDC56D7E4E6D7EDC658ACBE3DC5497C7B9292F8F73535F1EE79660691CEE697390BDDC56E3852F7EF91A1DFBD7C0D8BFFAC5975BE078FF8A67E175BA15C4F64D20760FF9F1F92E103F7FC49F39D98F276738B7C192E5C1CB1DAF29D48B188EDB979186EB348B969786394899CF4A23719679D208CA0A5F501BD9249E0C10655F5F1A49BC6B50BE49DE2A8DD8D7CD28F5A496344FDE238D1445EE5D5F69FC8C34821753471A29B2056924C64B67945D0A23D807BCAB42E0B3C248864688E23DC2885DB1A4483C652459524668112F2923495A0466EA175746224F3FA059FEFB94114FF8C3345F218C383EF27816ADBF4B1889A2F805649D8511008B258C449EDC660B2314610525BA1046D2340E4CD2BE30526C0293C78C30E240ED8F1246E2D46B5458148BC2888F484718B13139278C4061C3ECC9D8B670D1AFE1826150FD2C0B535F2B0DF3E8152CFCC559D415EC62EAA97E61F12E8139F515C022C9DF4AA336D8B3D8696AB45E66512CB1C3A1619E3A3DBEE0CB2432384DF239BEA44511E072EFA14B6AE9C869EE953A0AE9025D869E8269D16564644A98FA125DBE45B805879B780E076FE5DC30CEE6BAFF6A9A739C45EE86B96CFD91E6660A66F31442DCE4731B388C6737DFE32FA7F55F91BE1CB93BF2D82BA3CBB2AE9FAFC35E3644E6D98B5E55DDABAA7B5575FF8F25C6ABAA7B5575FF3754DDECAAEA5E55DDABAA7B5575AFAAEEDB545D4A7D39A1F86FC809AECC453D992B8BD3F788B261E8FF0668B3798F9A9016A97BA50C13FA8C9C906C5C4DF6793521CEF1676910E19C9A10A58159EDCBFC2A2D5C6FE2D8571396C4D7307565104B4DA0F178557C517C7D9B9A70F1D3AD1106AF50139CE65F88099B37FD98CC55268AEC85CE5B6A8257305B4DC853543D211F4F4DB09BEFA9094EEBFF203581FAFF9B913D232678E93A62828D90253121F1A5D076A86BD80383C4BB230E07EBD04ACE60C20E8E801C6BD734436B3E1438FAE98DC3FF0363D46F3B',NULL);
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
INSERT INTO "parties" VALUES('u1','0647a0b529830ceda0fe6156dae943a6','Corner Deli','["deli.example"]','cafe','2026-01-05 09:30:20.000000');
CREATE TABLE receipts (
	id TEXT NOT NULL, 
	user_id TEXT, 
	sealed BLOB, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT receipts_pkey PRIMARY KEY (id), 
	CONSTRAINT receipts_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "receipts" VALUES('of u1','u1',X'7365616C6564','2026-01-05 10:30:20.000000');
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
INSERT INTO "reviews" VALUES('u1','0647a0b529830aa1c43f6dd7e5fdc7cb','open','0647a0b52983090dee994d0c937b9e4b','agent','29ccd57b1d8515e78c2de491916b6716','home address','user','agent','landlord','table reservation','deny',1.0,NULL,'2026-01-05 09:30:20.000000');
CREATE TABLE rule_book (
	revision TEXT NOT NULL, 
	CONSTRAINT rule_book_pkey PRIMARY KEY (revision)
);
INSERT INTO "rule_book" VALUES('0647a0b52983103baf11848a8623620c');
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
INSERT INTO "rules" VALUES('0647a0b529830ff37053c68b492e3f12','No passwords','deny','password',NULL,NULL,'[]','2026-01-05 09:30:20.000000');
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
INSERT INTO "sessions" VALUES('0647a0b5298312e530bebb98ae808ae9','u1','environment','d7fd87b51bd5a8ec87a600df24919363f1c82be1535a11f64e254833785d4f67',1,'2026-01-05 09:30:20.000000','2026-01-19 09:30:20.000000',NULL);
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
	mind_change_after BIGINT, 
	mind_change_noticed BIGINT, 
	history_revision BIGINT NOT NULL, 
	built_revision BIGINT NOT NULL, 
	profile_revision TEXT DEFAULT 'none' NOT NULL, escalations_opened BIGINT DEFAULT '0' NOT NULL, rewritten_at BIGINT DEFAULT '0' NOT NULL, contribute BOOLEAN DEFAULT 0 NOT NULL, use_community BOOLEAN DEFAULT 1 NOT NULL, 
	CONSTRAINT users_pkey PRIMARY KEY (id)
);
INSERT INTO "users" VALUES('u1','made-up errands','balanced','vote','2026-01-05 09:30:00.000000','0647a0b529830daa0037d346ab9542d8',2,'a8fe817c1b059896','[{"id": "0647a0b3f856084c26f9e71371a70f9b", "parameter": "data_type", "term": "calendar", "level": 5}]',NULL,NULL,10,9,'0647a0b529830e7060d18334db4871fa',2,0,0,1);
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
CREATE INDEX judgments_limited ON judgments (user_id) WHERE expires_at IS NOT NULL OR key_id IS NOT NULL;
CREATE INDEX decisions_dry_runs ON decisions (id) WHERE dry_run;
CREATE INDEX receipts_by_user ON receipts (user_id, expires_at);
CREATE INDEX receipts_expiring ON receipts (expires_at);
CREATE INDEX attempts_by_user ON attempts (user_id);
CREATE INDEX attempts_expiring ON attempts (expires_at);
CREATE INDEX memories_expiring ON memories (expires_at);
COMMIT;
