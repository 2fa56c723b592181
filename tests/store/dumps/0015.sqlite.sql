-- Made-up data, written by make.py.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0015');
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
INSERT INTO "attempts" VALUES('459083a8fb2888e2d596327df64b25a8dcebe1fe1822a4abc32f69a012e07f1a','u1','e57cba86c99407a1e3e1560c4566ca0f0d3e5198fcf5a8d75fa0cfdd00a3456f','0647a0b529830c7650826b8af70d2ce90647a0b529830fbcfb412a506c663f7a','["0647a0b5298312b252bfa2702eadbc15"]','[]','2026-01-05 09:40:20.000000',0);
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
INSERT INTO "decisions" VALUES('0647a0b5298301d94d6ef872ec04c360','u1','0647a0b3f85606c373e9fb1ce3a23274','escalate','low_confidence','{"id":"0647a0b5298301d94d6ef872ec04c360","decision":"escalate","reason":"low_confidence","confidence":0.557,"explanation":"Your earlier answers do not make Ariel sure enough of what you would say.","precedents":[{"judgment_id":"0647a0b3f856104aaff63564e5843d78","flow":{"data_type":"phone number","data_subject":"user","data_sender":"agent","data_recipient":"restaurant","transmission_principle":"table reservation"},"judgment":"appropriate","steps":[{"parameter":"data_type","precedent_level":3,"request_level":3,"placed_by":"norms","link":"level"},{"parameter":"data_recipient","precedent_level":4,"request_level":4,"placed_by":"norms","link":"level"}]},{"judgment_id":"0647a0b3f8561bf3555f5aee37a2e7a1","flow":{"data_type":"home address","data_subject":"user","data_sender":"agent","data_recipient":"courier","transmission_principle":"table reservation"},"judgment":"appropriate","steps":[{"parameter":"data_type","precedent_level":5,"request_level":3,"placed_by":"norms","link":"level"},{"parameter":"data_recipient","precedent_level":4,"request_level":4,"placed_by":"norms","link":"level"}]}],"votes":{"appropriate":2,"inappropriate":0},"ontology_version":2,"escalation":{"id":"0647a0b52983025731b78fbb3d03520b","url":"http://127.0.0.1:8000/questions/0647a0b52983025731b78fbb3d03520b","expires_at":"2026-01-06T09:30:20Z"},"mode":"balanced","user_id":"u1","key_id":"0647a0b3f85606c373e9fb1ce3a23274","agent":"agent","flow":{"data_type":"full name","data_subject":"user","data_sender":"agent","data_recipient":"hotel","transmission_principle":"table reservation"},"context":null,"created_at":"2026-01-05T09:30:20Z","recipient_role":null,"dry_run":false,"check":null,"rule":null}',2,0);
INSERT INTO "decisions" VALUES('0647a0b5298306252d56618cd5aa296e','u1','0647a0b3f85606c373e9fb1ce3a23274','escalate','low_confidence','{"id":"0647a0b5298306252d56618cd5aa296e","decision":"escalate","reason":"low_confidence","confidence":0.361,"explanation":"Your earlier answers do not make Ariel sure enough of what you would say.","precedents":[{"judgment_id":"0647a0b3f856104aaff63564e5843d78","flow":{"data_type":"phone number","data_subject":"user","data_sender":"agent","data_recipient":"restaurant","transmission_principle":"table reservation"},"judgment":"appropriate","steps":[{"parameter":"data_type","precedent_level":3,"request_level":3,"placed_by":"llm","link":"level"},{"parameter":"data_recipient","precedent_level":4,"request_level":4,"placed_by":"history","link":"level"}]},{"judgment_id":"0647a0b3f8561bf3555f5aee37a2e7a1","flow":{"data_type":"home address","data_subject":"user","data_sender":"agent","data_recipient":"courier","transmission_principle":"table reservation"},"judgment":"appropriate","steps":[{"parameter":"data_type","precedent_level":5,"request_level":3,"placed_by":"llm","link":"level"},{"parameter":"data_recipient","precedent_level":4,"request_level":4,"placed_by":"history","link":"level"}]}],"votes":{"appropriate":2,"inappropriate":0},"ontology_version":2,"escalation":{"id":"0647a0b529830730cc432f37bd62ca76","url":"http://127.0.0.1:8000/questions/0647a0b529830730cc432f37bd62ca76","expires_at":"2026-01-06T09:30:20Z"},"mode":"balanced","user_id":"u1","key_id":"0647a0b3f85606c373e9fb1ce3a23274","agent":"agent","flow":{"data_type":"glim","data_subject":"user","data_sender":"agent","data_recipient":"landlord","transmission_principle":"table reservation"},"context":{"task":"rent a flat"},"created_at":"2026-01-05T09:30:20Z","recipient_role":null,"dry_run":false,"check":null,"rule":null}',2,0);
INSERT INTO "decisions" VALUES('0647a0b52983099c3c866542eb908e99','u1','0647a0b3f85606c373e9fb1ce3a23274','deny','implied','{"id":"0647a0b52983099c3c866542eb908e99","decision":"deny","reason":"implied","confidence":1.0,"explanation":"You refused sharing city with landlord (table reservation). “home address” includes or falls under that.","precedents":[{"judgment_id":"0647a0b3f85621082df58d9cc2af3f0f","flow":{"data_type":"city","data_subject":"user","data_sender":"agent","data_recipient":"landlord","transmission_principle":"table reservation"},"judgment":"inappropriate","steps":[{"parameter":"data_type","precedent_level":5,"request_level":3,"placed_by":"history","link":"level"}]}],"votes":{"appropriate":0,"inappropriate":1},"ontology_version":2,"escalation":null,"mode":"balanced","user_id":"u1","key_id":"0647a0b3f85606c373e9fb1ce3a23274","agent":"agent","flow":{"data_type":"home address","data_subject":"user","data_sender":"agent","data_recipient":"landlord","transmission_principle":"table reservation"},"context":{"task":"rent a flat"},"created_at":"2026-01-05T09:30:20Z","recipient_role":null,"dry_run":false,"check":null,"rule":null}',2,0);
INSERT INTO "decisions" VALUES('0647a0b5298312b252bfa2702eadbc15','u1','0647a0b3f85606c373e9fb1ce3a23274','allow','exact','{"id":"0647a0b5298312b252bfa2702eadbc15","decision":"allow","reason":"exact","confidence":1.0,"explanation":"You approved sharing phone number with restaurant (table reservation).","precedents":[{"judgment_id":"0647a0b3f856104aaff63564e5843d78","flow":{"data_type":"phone number","data_subject":"user","data_sender":"agent","data_recipient":"restaurant","transmission_principle":"table reservation"},"judgment":"appropriate","steps":[]}],"votes":{"appropriate":1,"inappropriate":0},"ontology_version":2,"escalation":null,"mode":"balanced","user_id":"u1","key_id":"0647a0b3f85606c373e9fb1ce3a23274","agent":"agent","flow":{"data_type":"phone number","data_subject":"user","data_sender":"agent","data_recipient":"restaurant","transmission_principle":"table reservation"},"context":null,"created_at":"2026-01-05T09:30:20Z","recipient_role":null,"dry_run":false,"check":null,"rule":null}',2,0);
CREATE TABLE drafts (
	user_id TEXT NOT NULL, 
	source TEXT NOT NULL, 
	document TEXT, 
	not_before DATETIME, 
	CONSTRAINT drafts_pkey PRIMARY KEY (user_id), 
	CONSTRAINT drafts_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "drafts" VALUES('u1','9c37adbe6adfbbe7e95bd47320cd1ab3c69f82e2218db53fe26f2cf635f7f021','{"id":"0647a0b490ec828c1c88b5ba15d51127","model":"fake","prompt_version":"1","descriptions":{"data_type":{"1":"Step 1 of data_type.","2":"Step 2 of data_type.","3":"Step 3 of data_type.","4":"Step 4 of data_type.","5":"Step 5 of data_type.","6":"Step 6 of data_type."},"data_sender":{"1":"Step 1 of data_sender.","2":"Step 2 of data_sender.","3":"Step 3 of data_sender.","4":"Step 4 of data_sender.","5":"Step 5 of data_sender.","6":"Step 6 of data_sender."},"data_recipient":{"1":"Step 1 of data_recipient.","2":"Step 2 of data_recipient.","3":"Step 3 of data_recipient.","4":"Step 4 of data_recipient.","5":"Step 5 of data_recipient.","6":"Step 6 of data_recipient."},"transmission_principle":{"1":"Step 1 of transmission_principle.","2":"Step 2 of transmission_principle.","3":"Step 3 of transmission_principle.","4":"Step 4 of transmission_principle.","5":"Step 5 of transmission_principle.","6":"Step 6 of transmission_principle."}},"levels":{"data_type":{"city":3,"grösse, ''quoted'' 100% \\ 🙂":3,"home address":3,"phone number":3},"data_sender":{"agent":3},"data_recipient":{"courier":3,"landlord":3,"restaurant":3,"tailor":3},"transmission_principle":{"restaurant booking":3}}}','2026-01-05 09:40:10.000000');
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
INSERT INTO "escalations" VALUES('0647a0b52983025731b78fbb3d03520b','u1','0647a0b3f85606c373e9fb1ce3a23274','agent','8013dda74f2c3ac2daa127ddf89b4c30','full name','user','agent','hotel','table reservation','low_confidence','Your earlier answers do not make Ariel sure enough of what you would say.','http://127.0.0.1:8000/questions/0647a0b52983025731b78fbb3d03520b','approved',NULL,'2026-01-05 09:30:20.000000','2026-01-06 09:30:20.000000','2026-01-05 09:30:20.000000',0,'2026-01-05 09:45:20.000000',0,0,1,9,NULL,NULL,NULL,NULL);
INSERT INTO "escalations" VALUES('0647a0b529830730cc432f37bd62ca76','u1','0647a0b3f85606c373e9fb1ce3a23274','agent','f0ed9f4d6a27c8deb7f237fee842d15e','glim','user','agent','landlord','table reservation','low_confidence','Your earlier answers do not make Ariel sure enough of what you would say.','http://127.0.0.1:8000/questions/0647a0b529830730cc432f37bd62ca76','pending','{"task": "rent a flat"}','2026-01-05 09:30:20.000000','2026-01-06 09:30:20.000000',NULL,NULL,NULL,0,0,1,NULL,NULL,NULL,NULL,NULL);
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
INSERT INTO "jobs" VALUES('u1','webhook','0647a0b52983038b8760acd35b459c54','{"type":"escalation.created","timestamp":"2026-01-05T09:30:20Z","data":{"escalation_id":"0647a0b52983025731b78fbb3d03520b","user_id":"u1","url":"http://127.0.0.1:8000/questions/0647a0b52983025731b78fbb3d03520b"}}','2026-01-05 09:30:20.000000','2026-01-05 09:30:20.000000',0,NULL,NULL);
INSERT INTO "jobs" VALUES('u1','webhook','0647a0b5298304be83c494a16836f2a0','{"type":"escalation.resolved","timestamp":"2026-01-05T09:30:20Z","data":{"escalation_id":"0647a0b52983025731b78fbb3d03520b","user_id":"u1","url":"http://127.0.0.1:8000/questions/0647a0b52983025731b78fbb3d03520b"}}','2026-01-05 09:30:20.000000','2026-01-05 09:30:20.000000',0,NULL,NULL);
INSERT INTO "jobs" VALUES('u1','webhook','0647a0b5298308f0a92098792189e653','{"type":"escalation.created","timestamp":"2026-01-05T09:30:20Z","data":{"escalation_id":"0647a0b529830730cc432f37bd62ca76","user_id":"u1","url":"http://127.0.0.1:8000/questions/0647a0b529830730cc432f37bd62ca76"}}','2026-01-05 09:30:20.000000','2026-01-05 09:30:20.000000',0,NULL,NULL);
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
INSERT INTO "judgments" VALUES('0647a0b3f8560bd258eec2ee826bcd7d','u1',1,'e19836a33e34d7f16430cf3b126cf80d','phone number','user','agent','restaurant','table reservation','inappropriate','superseded','direct','2026-01-05 09:30:00.000000',NULL,NULL,NULL,NULL);
INSERT INTO "judgments" VALUES('0647a0b3f856104aaff63564e5843d78','u1',2,'e19836a33e34d7f16430cf3b126cf80d','phone number','user','agent','restaurant','table reservation','appropriate','standing','direct','2026-01-05 09:30:00.000000',NULL,NULL,NULL,NULL);
INSERT INTO "judgments" VALUES('0647a0b3f856131a0d6d84d3e9c1bf44','u1',3,'d517f5187b891ee946612d56a7646021','age','user','agent','gym','table reservation','appropriate','revoked','direct','2026-01-05 09:30:00.000000',4,NULL,NULL,NULL);
INSERT INTO "judgments" VALUES('0647a0b3f8561875347936d6fe020667','u1',5,'aec2ffc85073b420b7b2bfaec2fae2b2','Größe, ''quoted'' 100% \ 🙂','user','agent','tailor','table reservation','inappropriate','standing','direct','2026-01-05 09:30:00.000000',NULL,NULL,NULL,NULL);
INSERT INTO "judgments" VALUES('0647a0b3f8561bf3555f5aee37a2e7a1','u1',6,'0a68221daf181c4eaca47532bb60c046','home address','user','agent','courier','table reservation','appropriate','standing','direct','2026-01-05 09:30:00.000000',NULL,NULL,NULL,NULL);
INSERT INTO "judgments" VALUES('0647a0b3f8561eccf5f6259bd5737796','u1',7,'d1716aebb4f056e3300d3cda768abc1e','city','user','agent','courier','table reservation','inappropriate','standing','direct','2026-01-05 09:30:00.000000',NULL,NULL,NULL,NULL);
INSERT INTO "judgments" VALUES('0647a0b3f85621082df58d9cc2af3f0f','u1',8,'c29d0863ddf893d584c9cdfd85644b76','city','user','agent','landlord','table reservation','inappropriate','standing','direct','2026-01-05 09:30:00.000000',NULL,NULL,NULL,NULL);
CREATE TABLE kept (
	user_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	CONSTRAINT kept_pkey PRIMARY KEY (user_id, id), 
	CONSTRAINT kept_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "kept" VALUES('u1','0647a0b3f8561bf3555f5aee37a2e7a10647a0b3f8561eccf5f6259bd5737796');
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
INSERT INTO "keys" VALUES('0647a0b3f85606c373e9fb1ce3a23274','u1','07ad9845b59df3283d189afa782d7009d1332e63fcdfe05a68135fd750e0cb6b','agent','agent',1,'2026-01-05 09:30:00.000000',NULL,NULL,NULL,'2f6d','2026-01-05 09:30:20.000000');
INSERT INTO "keys" VALUES('0647a0b3f856078bccc04ee850472a1c','u1','75d3b6050d5e4030e09bd3e3b2329e886ec423d8ee208bb48f7cb5bdce8cf702','user','lost',1,'2026-01-05 09:30:00.000000','2026-01-05 09:30:00.000000',NULL,NULL,'7d27',NULL);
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
INSERT INTO "mappings" VALUES('u1','a7bcc71393caf431f45b18ffe81c3364c8de539afb1901e5fb47c71b8d7f7494','0647a0b490ec828c1c88b5ba15d51127','data_type','glim',3,'2026-01-05 09:30:22.000000');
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
INSERT INTO "ontologies" VALUES('u1',2,'llm','fake','1','2026-01-05 09:30:20.000000',X'789CED5ACB8EE4B615FD15A28060367241D4BB66E7044690950D38BB7663C092585D44EB6592EA9E82D19BFC4556FE8BFC807F289F907BA95215C992FAE19E7190A0563DD2252FEFE3F0883C53BFAC98D6420F1557AB8FBFAC06C525FEDD0A06CFDF84EBA4D804AB0726056B4BBEFA18AEB33C58D5ACAAB834132AA6D9277DE8393EC8A1BD336F4BA10FF85773D9AC3E8E8F308D3FF07AF5310D56AAEC2437FEF3A2B0FDD3352DF2A76075277FFB97523C201F7E1E3ACDAB0F8486E19FC84F3F917FFFFACF7F58AEFF0A037FFB7571E069D1C45E34D964EEA279B18145F75DC309A426B952D612CEEB798774E3FA4B9308FCF5FBAEE5A41D9AED58D4A33FE7F5C95F74F217AE3779E2FA2B92F4091CEAAE17A509ADEE4AA645D79AD5230A3D29BB56B352E3749A5353C26EE8AD6EDC7C43D719246E4A7CEB677B03AFD32830A1DFFAA1DF40C9A2223071DC6220A6EB8AB7D598D8A9EFEC8EB7DA4A757C9EC991AEC3C8C5554E0B3745C5EBDD985E9238E91C17B90153466960A69EA392BC14BD38867106643748E174617AB3D0D0D4EB288D8A27047E5BD59DAC2C3FA757F38EB2C87394A5988D660226596E8E2FE63749E13B19F10A9DD36C90CC29B9F5F2E42CB6B0156ED217B0A5F61D161A8626D10893B10DC78D7942D554D21B445C12981ADDDA35C20EE5804D93F4ED39E99BE3163479DCBA795C404DC37BD508A500ED9F7A295A686FEDB2CD793ED976DDBD68EF9CC26E6B4E6008970FE3965968940B4800681AB9758148CCB419489E96F54109A35ACE2B3308FFC12B333F8C626303D62DA5E831AC4B36A510FDDF9A1E88B66B594D76B0BB15D17BA6896207D2F2CF9AE88EB49DDEC3D2846DBB4113D61E60E306440DE59E301CCEC92367F047924E8299B0BEFFA0C803788545D7508C0896F93B539AAB00EC95995271EC9522DD8E30A299BA27B0EA1EAC67CF8CF4353BD44269E318A6D402BC1E88160D47BF31F8FD0EDF5410ADA860478A1DE04599452017F100B464FB6B59C33104C21B587CA226F4DE4378A41F64B9678A2B749E80F31FA6CA34F00943C76ACF24AFC8A3D07BA290DD4A78B65780F272CC692BA4DEC35230A0061263A636779255A3F3149CFFC85B2520463E79B7FDD8D419108064879137BC12232B07640BD5E0BB3178291E70DD06060375991532B34229B91ECBF1085D054C4A52755C91A653586DD910B123FC73DF296E151E8AA11E617FE1CA95990D695647AE362B8E81D400FA12C7AD57978C8DD8FABEE5C8B10101C40024BA47000752EB08034654DFC17160ACBFD42D97135AFE52434480C746D4D0C0727C022E68AB23847AD9EDB8D9B10C4004C0445875043E513B044279C2C70FBC83CD6CE68856E139C46C85B1851081060B825BF2DA1456ED457F8CAE1AF46142C29F072520198510C67D2E4A3EC1ECE78109F830C29AA7D67E3F6825F0FC322E03668E0C62D00EE017124B3175E9DB0ADAA2853208C02292ADECEE473C2035DD4D88C66DD30FDB5A94E77A3BDFA26BC9BF72C997BF1458FAEF3EF73050682C09EC83236B0107C14641669E2AFD2D2ED2410114DBF1BB01B7961959F33B1839952036230D331A4636A1183E228FF01D52B0915B3ED50A5CC24E449E3990637B19B2F23DC652097D24E2D40C052E69B82C052C761A6B92B2433A7108F05770ACC19179DA6ECA30C0C94823501D280F10BFEC1E001DE61C06A422C603249CBFEBBA315F1FC97606AA02BE52AB304B72166E934DC8CB222A4A5A16C536DD329A5629A5510E21345D851FC4D58EDD737804FF4DAF3F1DBF2DF09EAE5EF189FB51F39E5044C2C934F5C298A20B533C99E20B533299920B533A99D20B53369932CF344F9C5EC4A37121E6B37126EAB37126EEB37126F2B37126F6C9B848435E0227FB420E8E7D260DC73E9389639F49C6B1CFE463D95FDCE6E7D4E6C75DA6B83CCE4D75799C9BF2F23837F5E5716E0996C6E19E3607D9CB6D355EF8E297AFD1B17F0D8CFDAB5F7CB9058EF7AF78165EA75B416CDF0462F7901F9FEF02F1F347FC9993FD787286731B2C591EBCDCF19A42BD88E1B87D1969B84EB3687969988394F9AC34126799278DA0ACF005B5914DE2C90051F6F5A591C4BB06E59BE4ADD2887DDD8C524F6A49F3E43DD24851E4DEF595C6CF4823783175A491225B904662BC7446D9A530827DC0BB2A043E2B8C64688428DE238CD8154B8AC453469225658416F1923292A44560A67E716524F2F4039AE5BF4F19F1843F4CF315C288E3238F67D1FABB8491288A5F40D6591801B058C248E4C96DB63042115650A20B61244DE3C024ED0B23C5263079CC08230ED4FE2861244EBD468545B1288CF8887484111B9373C2081436CC9E8C6D0B17FD1A2E1806D5CFB230F5B5D2308F5EC1C25F9C455DC12EA69EEA1716EF1298535F012C92FCAD346A833D8B9DA646EB6516C5123B1C1AE6A9D3E30BBE4C2283D3249FE34B5A14012EF71EBAA4968E9CE65EA9A3902ED065E82998165D4646A684A92FD1E55B845B70B889E770F056CE0DE36CAEFBAFA639C759E46E98CBD61F696EA660364F21C44D3EB781C37876F33DFE725AFF15E9CB91BB238FBD32BA2CEBFAF93AEC6543649EBDE855D5BDAABA5755F7FF5862BCAABA5755F77F43D5CDAEAAEE55D5BDAABA5755F7AAEABE4DD5A5D497138AFF869CE0CA5CD493B9B2387D8F281B86FE6F80369BF7A8096991BA57CA30A1CFC809C9C6D5649F5713E21C7F960611CEA909511A98D5BECCAFD2C2F5268E7D3561497C0D535706B1D4041A8F57C517C5D7B7A909173FDD1A61F00A35C169FE8598B079D38FC95C65A2C85EE8BCA5267805B3D5843C45D513F2F1D404BBF99E9AE0B4FE0F5213A8FFBF19D933628297AE2326D808591213125F0A6D87BA863D3048BC3BE270B00EADE40C26ECE008C8B1764D33B4E64381A39FDE38FC3FFFB16F05',NULL);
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
INSERT INTO "parties" VALUES('u1','0647a0b529830b2e89b79da905c206a2','Corner Deli','["deli.example"]','cafe','2026-01-05 09:30:20.000000');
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
INSERT INTO "reviews" VALUES('u1','0647a0b529830a359135e36f7fc3a625','open','0647a0b52983099c3c866542eb908e99','agent','29ccd57b1d8515e78c2de491916b6716','home address','user','agent','landlord','table reservation','deny',1.0,NULL,'2026-01-05 09:30:20.000000');
CREATE TABLE rule_book (
	revision TEXT NOT NULL, 
	CONSTRAINT rule_book_pkey PRIMARY KEY (revision)
);
INSERT INTO "rule_book" VALUES('0647a0b529830fbcfb412a506c663f7a');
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
INSERT INTO "rules" VALUES('0647a0b529830e0ed40ede5566604f42','No passwords','deny','password',NULL,NULL,'[]','2026-01-05 09:30:20.000000');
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
INSERT INTO "sessions" VALUES('0647a0b5298311508d0e2d110d63763f','u1','environment','535103ab926eafee71b5912cc042c35b377bfe102d6a3044833e209364f1b8aa',1,'2026-01-05 09:30:20.000000','2026-01-19 09:30:20.000000',NULL);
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
INSERT INTO "users" VALUES('u1','made-up errands','balanced','vote','2026-01-05 09:30:00.000000','0647a0b529830c7650826b8af70d2ce9',2,'666e72f738b172d0','[{"id": "0647a0b3f8560874fadc56958336ce06", "parameter": "data_type", "term": "calendar", "level": 5}]',NULL,NULL,10,9,'0647a0b529830d706e213eb704ce5dad',2,0,0,1);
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
COMMIT;
