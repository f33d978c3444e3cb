BEGIN TRANSACTION;
CREATE TABLE accounts (
	student_id TEXT NOT NULL, 
	player_id TEXT NOT NULL, 
	password TEXT NOT NULL, 
	created DOUBLE NOT NULL, 
	CONSTRAINT pk_accounts PRIMARY KEY (student_id), 
	CONSTRAINT uq_accounts_player_id UNIQUE (player_id), 
	CONSTRAINT fk_accounts_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "accounts" VALUES('007','1800d186-ba15-4c29-b818-e6a16bdf2689','$argon2id$v=19$m=8,t=1,p=1$9o1pK9TWnIBFpzjb5Jv/Ag$kK/xoAnSPDhlToGWAHqDjMsUFXcw1tUrVdscVnUSEsU',1.79869764523900771144e+09);
INSERT INTO "accounts" VALUES('s8','4a7be772-55d9-409a-ab3a-746ecf0195f7','$argon2id$v=19$m=8,t=1,p=1$wJHAd6KzMTZK2M6OidQI8w$9pcki2MS9pjecLzggI4ej213+b1z6Q0Vnt98o6NyAAY',1.79869764523903298376e+09);
CREATE TABLE discoveries (
	player_id TEXT NOT NULL, 
	game TEXT NOT NULL, 
	name TEXT NOT NULL, 
	created DOUBLE NOT NULL, 
	CONSTRAINT pk_discoveries PRIMARY KEY (player_id, game, name), 
	CONSTRAINT fk_discoveries_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "discoveries" VALUES('1800d186-ba15-4c29-b818-e6a16bdf2689','arena','Kobold',1800000300.0);
INSERT INTO "discoveries" VALUES('4a7be772-55d9-409a-ab3a-746ecf0195f7','arena','Kobold',1800000300.0);
INSERT INTO "discoveries" VALUES('1800d186-ba15-4c29-b818-e6a16bdf2689','arena-097c4f44498fb94c8fac17b7a97cb32c','Orc',1800000360.0);
INSERT INTO "discoveries" VALUES('id-0','arena','Kobold',1800000660.0);
CREATE TABLE entries (
	table_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	line TEXT NOT NULL, 
	created DOUBLE NOT NULL, 
	CONSTRAINT pk_entries PRIMARY KEY (table_id, number), 
	CONSTRAINT fk_entries_table_id FOREIGN KEY(table_id) REFERENCES tables (id)
)
 WITHOUT ROWID

;
INSERT INTO "entries" VALUES('id-1',0,'{"seat": 0, "move": "draw"}',1800000060.0);
INSERT INTO "entries" VALUES('id-1',1,'{"chance": "S3"}',1800000060.0);
INSERT INTO "entries" VALUES('id-1',2,'{"seat": 1, "move": "draw"}',1800000060.0);
INSERT INTO "entries" VALUES('id-1',3,'{"chance": "D2"}',1800000060.0);
INSERT INTO "entries" VALUES('id-1',4,'{"seat": 0, "move": "draw"}',1800000060.0);
INSERT INTO "entries" VALUES('id-1',5,'{"chance": "S2"}',1800000060.0);
INSERT INTO "entries" VALUES('id-1',6,'{"seat": 1, "move": "draw"}',1800000060.0);
INSERT INTO "entries" VALUES('id-1',7,'{"chance": "C1"}',1800000060.0);
INSERT INTO "entries" VALUES('id-1',8,'{"seat": 0, "move": "draw"}',1800000060.0);
INSERT INTO "entries" VALUES('id-1',9,'{"chance": "H1"}',1800000060.0);
INSERT INTO "entries" VALUES('id-1',10,'{"seat": 1, "move": "draw"}',1800000060.0);
INSERT INTO "entries" VALUES('id-1',11,'{"chance": "C2"}',1800000060.0);
INSERT INTO "entries" VALUES('id-1',12,'{"seat": 0, "move": "draw"}',1800000060.0);
INSERT INTO "entries" VALUES('id-1',13,'{"chance": "C3"}',1800000060.0);
INSERT INTO "entries" VALUES('id-1',14,'{"seat": 1, "move": "draw"}',1800000060.0);
INSERT INTO "entries" VALUES('id-1',15,'{"chance": "D1"}',1800000060.0);
INSERT INTO "entries" VALUES('id-1',16,'{"seat": 0, "move": "play S2"}',1800000060.0);
INSERT INTO "entries" VALUES('id-1',17,'{"seat": 1, "move": "draw"}',1800000060.0);
INSERT INTO "entries" VALUES('id-1',18,'{"chance": "D3"}',1800000060.0);
INSERT INTO "entries" VALUES('id-1',19,'{"seat": 0, "move": "play D2"}',1800000060.0);
INSERT INTO "entries" VALUES('id-1',20,'{"seat": 1, "move": "draw"}',1800000060.0);
INSERT INTO "entries" VALUES('id-1',21,'{"chance": "S1"}',1800000060.0);
INSERT INTO "entries" VALUES('id-1',22,'{"seat": 0, "move": "play D2"}',1800000060.0);
INSERT INTO "entries" VALUES('id-1',23,'{"seat": 1, "move": "draw"}',1800000060.0);
INSERT INTO "entries" VALUES('id-1',24,'{"chance": "H2"}',1800000060.0);
INSERT INTO "entries" VALUES('id-1',25,'{"seat": 0, "move": "play S2"}',1800000060.0);
INSERT INTO "entries" VALUES('id-1',26,'{"seat": 1, "move": "draw"}',1800000060.0);
INSERT INTO "entries" VALUES('id-1',27,'{"chance": "H3"}',1800000060.0);
INSERT INTO "entries" VALUES('id-10',0,'{"seat": 0, "move": "B1-D1 D4-D5"}',1800000600.0);
INSERT INTO "entries" VALUES('id-10',1,'{"seat": 1, "move": "B1-D1 A4-B4"}',1800000600.0);
INSERT INTO "entries" VALUES('id-10',2,'{"seat": 0, "move": "D3"}',1800000600.0);
INSERT INTO "entries" VALUES('id-10',3,'{"seat": 1, "move": "C1"}',1800000600.0);
INSERT INTO "entries" VALUES('id-11',0,'{"seat": 0, "move": "fight"}',1800000660.0);
INSERT INTO "entries" VALUES('id-11',1,'{"chance": "foe Kobold"}',1800000660.0);
INSERT INTO "entries" VALUES('id-2',0,'{"seat": 0, "move": "draw"}',1800000120.0);
INSERT INTO "entries" VALUES('id-2',1,'{"chance": "S3"}',1800000120.0);
INSERT INTO "entries" VALUES('id-2',2,'{"seat": 1, "move": "draw"}',1800000120.0);
INSERT INTO "entries" VALUES('id-2',3,'{"chance": "D2"}',1800000120.0);
INSERT INTO "entries" VALUES('id-2',4,'{"seat": 0, "move": "draw"}',1800000120.0);
INSERT INTO "entries" VALUES('id-2',5,'{"chance": "S2"}',1800000120.0);
INSERT INTO "entries" VALUES('id-2',6,'{"seat": 1, "move": "draw"}',1800000120.0);
INSERT INTO "entries" VALUES('id-2',7,'{"chance": "C1"}',1800000120.0);
INSERT INTO "entries" VALUES('id-2',8,'{"seat": 0, "move": "draw"}',1800000120.0);
INSERT INTO "entries" VALUES('id-2',9,'{"chance": "H1"}',1800000120.0);
INSERT INTO "entries" VALUES('id-2',10,'{"seat": 1, "move": "draw"}',1800000120.0);
INSERT INTO "entries" VALUES('id-2',11,'{"chance": "C2"}',1800000120.0);
INSERT INTO "entries" VALUES('id-2',12,'{"seat": 0, "move": "draw"}',1800000120.0);
INSERT INTO "entries" VALUES('id-2',13,'{"chance": "C3"}',1800000120.0);
INSERT INTO "entries" VALUES('id-2',14,'{"seat": 1, "move": "draw"}',1800000120.0);
INSERT INTO "entries" VALUES('id-2',15,'{"chance": "D1"}',1800000120.0);
INSERT INTO "entries" VALUES('id-2',16,'{"seat": 0, "move": "play H1"}',1800000120.0);
INSERT INTO "entries" VALUES('id-2',17,'{"seat": 1, "move": "draw"}',1800000120.0);
INSERT INTO "entries" VALUES('id-2',18,'{"chance": "D3"}',1800000120.0);
INSERT INTO "entries" VALUES('id-2',19,'{"seat": 0, "move": "draw"}',1800000120.0);
INSERT INTO "entries" VALUES('id-2',20,'{"chance": "S1"}',1800000120.0);
INSERT INTO "entries" VALUES('id-2',21,'{"seat": 1, "move": "draw"}',1800000120.0);
INSERT INTO "entries" VALUES('id-2',22,'{"chance": "H2"}',1800000120.0);
INSERT INTO "entries" VALUES('id-2',23,'{"seat": 0, "move": "play C1"}',1800000120.0);
INSERT INTO "entries" VALUES('id-2',24,'{"seat": 1, "move": "draw"}',1800000120.0);
INSERT INTO "entries" VALUES('id-2',25,'{"chance": "H3"}',1800000120.0);
INSERT INTO "entries" VALUES('id-3',0,'{"seat": 0, "move": "5269"}',1800000180.0);
INSERT INTO "entries" VALUES('id-3',1,'{"seat": 1, "move": "0182"}',1800000180.0);
INSERT INTO "entries" VALUES('id-3',2,'{"seat": 0, "move": "9038"}',1800000180.0);
INSERT INTO "entries" VALUES('id-3',3,'{"seat": 1, "move": "1680"}',1800000180.0);
INSERT INTO "entries" VALUES('id-3',4,'{"seat": 0, "move": "3160"}',1800000180.0);
INSERT INTO "entries" VALUES('id-3',5,'{"seat": 1, "move": "9135"}',1800000180.0);
INSERT INTO "entries" VALUES('id-3',6,'{"seat": 0, "move": "9068"}',1800000180.0);
INSERT INTO "entries" VALUES('id-3',7,'{"seat": 1, "move": "3027"}',1800000180.0);
INSERT INTO "entries" VALUES('id-4',0,'{"seat": 0, "move": "B1-D1 D4-D5"}',1800000240.0);
INSERT INTO "entries" VALUES('id-4',1,'{"seat": 1, "move": "B1-D1 A4-B4"}',1800000240.0);
INSERT INTO "entries" VALUES('id-4',2,'{"seat": 0, "move": "D3"}',1800000240.0);
INSERT INTO "entries" VALUES('id-4',3,'{"seat": 1, "move": "C1"}',1800000240.0);
INSERT INTO "entries" VALUES('id-4',4,'{"seat": 1, "move": "D2"}',1800000240.0);
INSERT INTO "entries" VALUES('id-4',5,'{"seat": 0, "move": "C1"}',1800000240.0);
INSERT INTO "entries" VALUES('id-4',6,'{"seat": 0, "move": "E4"}',1800000240.0);
INSERT INTO "entries" VALUES('id-4',7,'{"seat": 1, "move": "A4"}',1800000240.0);
INSERT INTO "entries" VALUES('id-4',8,'{"seat": 0, "move": "B1"}',1800000240.0);
INSERT INTO "entries" VALUES('id-4',9,'{"seat": 0, "move": "C5"}',1800000240.0);
INSERT INTO "entries" VALUES('id-4',10,'{"seat": 1, "move": "E1"}',1800000240.0);
INSERT INTO "entries" VALUES('id-4',11,'{"seat": 0, "move": "E2"}',1800000240.0);
INSERT INTO "entries" VALUES('id-4',12,'{"seat": 1, "move": "E5"}',1800000240.0);
INSERT INTO "entries" VALUES('id-4',13,'{"seat": 0, "move": "E5"}',1800000240.0);
INSERT INTO "entries" VALUES('id-4',14,'{"seat": 1, "move": "B1"}',1800000240.0);
INSERT INTO "entries" VALUES('id-4',15,'{"seat": 1, "move": "D5"}',1800000240.0);
INSERT INTO "entries" VALUES('id-4',16,'{"seat": 1, "move": "C4"}',1800000240.0);
INSERT INTO "entries" VALUES('id-4',17,'{"seat": 0, "move": "D1"}',1800000240.0);
INSERT INTO "entries" VALUES('id-4',18,'{"seat": 0, "move": "B3"}',1800000240.0);
INSERT INTO "entries" VALUES('id-4',19,'{"seat": 1, "move": "D1"}',1800000240.0);
INSERT INTO "entries" VALUES('id-4',20,'{"seat": 1, "move": "E2"}',1800000240.0);
INSERT INTO "entries" VALUES('id-4',21,'{"seat": 0, "move": "A4"}',1800000240.0);
INSERT INTO "entries" VALUES('id-4',22,'{"seat": 0, "move": "A3"}',1800000240.0);
INSERT INTO "entries" VALUES('id-4',23,'{"seat": 1, "move": "B2"}',1800000240.0);
INSERT INTO "entries" VALUES('id-4',24,'{"seat": 0, "move": "B4"}',1800000240.0);
INSERT INTO "entries" VALUES('id-5',0,'{"seat": 0, "move": "fight"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',1,'{"chance": "foe Kobold"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',2,'{"seat": 0, "move": "feint"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',3,'{"seat": 1, "move": "defend"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',4,'{"chance": "heads 2"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',5,'{"chance": "heads 2"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',6,'{"seat": 0, "move": "maneuver"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',7,'{"seat": 1, "move": "attack"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',8,'{"chance": "heads 0"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',9,'{"chance": "heads 1"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',10,'{"seat": 0, "move": "attack"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',11,'{"seat": 1, "move": "attack"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',12,'{"chance": "heads 2"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',13,'{"chance": "heads 2"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',14,'{"seat": 0, "move": "feint"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',15,'{"seat": 1, "move": "attack"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',16,'{"chance": "heads 1"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',17,'{"chance": "heads 1"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',18,'{"seat": 0, "move": "defend"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',19,'{"seat": 1, "move": "attack"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',20,'{"chance": "heads 1"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',21,'{"chance": "heads 3"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',22,'{"seat": 0, "move": "attack"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',23,'{"seat": 1, "move": "maneuver"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',24,'{"chance": "heads 1"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',25,'{"chance": "heads 1"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',26,'{"seat": 0, "move": "maneuver"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',27,'{"seat": 1, "move": "attack"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',28,'{"chance": "heads 2"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',29,'{"chance": "heads 3"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',30,'{"seat": 0, "move": "defend"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',31,'{"seat": 1, "move": "attack"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',32,'{"chance": "heads 1"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',33,'{"chance": "heads 3"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',34,'{"seat": 0, "move": "maneuver"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',35,'{"seat": 1, "move": "attack"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',36,'{"chance": "heads 2"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',37,'{"chance": "heads 1"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',38,'{"seat": 0, "move": "attack"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',39,'{"seat": 1, "move": "defend"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',40,'{"chance": "heads 1"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',41,'{"chance": "heads 0"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',42,'{"seat": 0, "move": "attack"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',43,'{"seat": 1, "move": "maneuver"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',44,'{"chance": "heads 2"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',45,'{"chance": "heads 0"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',46,'{"seat": 0, "move": "attack"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',47,'{"seat": 1, "move": "defend"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',48,'{"chance": "heads 3"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',49,'{"chance": "heads 1"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',50,'{"seat": 0, "move": "attack"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',51,'{"seat": 1, "move": "defend"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',52,'{"chance": "heads 3"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',53,'{"chance": "heads 1"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',54,'{"seat": 0, "move": "feint"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',55,'{"seat": 1, "move": "maneuver"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',56,'{"chance": "heads 2"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',57,'{"chance": "heads 2"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',58,'{"chance": "lower defence"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',59,'{"seat": 0, "move": "defend"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',60,'{"seat": 1, "move": "attack"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',61,'{"chance": "heads 2"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',62,'{"chance": "heads 2"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',63,'{"seat": 0, "move": "feint"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',64,'{"seat": 1, "move": "defend"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',65,'{"chance": "heads 2"}',1800000300.0);
INSERT INTO "entries" VALUES('id-5',66,'{"chance": "heads 2"}',1800000300.0);
INSERT INTO "entries" VALUES('id-6',0,'{"seat": 0, "move": "fight"}',1800000360.0);
INSERT INTO "entries" VALUES('id-6',1,'{"chance": "foe Orc"}',1800000360.0);
INSERT INTO "entries" VALUES('id-6',2,'{"seat": 1, "move": "defend"}',1800000360.0);
INSERT INTO "entries" VALUES('id-6',3,'{"seat": 0, "move": "feint"}',1800000360.0);
INSERT INTO "entries" VALUES('id-6',4,'{"chance": "heads 2"}',1800000360.0);
INSERT INTO "entries" VALUES('id-6',5,'{"chance": "heads 1"}',1800000360.0);
INSERT INTO "entries" VALUES('id-7',0,'{"seat": 0, "move": "draw"}',1800000420.0);
INSERT INTO "entries" VALUES('id-7',1,'{"chance": "S3"}',1800000420.0);
INSERT INTO "entries" VALUES('id-7',2,'{"seat": 1, "move": "draw"}',1800000420.0);
INSERT INTO "entries" VALUES('id-7',3,'{"chance": "D2"}',1800000420.0);
INSERT INTO "entries" VALUES('id-7',4,'{"seat": 0, "move": "draw"}',1800000420.0);
INSERT INTO "entries" VALUES('id-7',5,'{"chance": "S2"}',1800000420.0);
INSERT INTO "entries" VALUES('id-7',6,'{"seat": 1, "move": "resign"}',1800000420.0);
INSERT INTO "entries" VALUES('id-8',0,'{"seat": 0, "move": "draw"}',1800000480.0);
INSERT INTO "entries" VALUES('id-8',1,'{"chance": "S3"}',1800000480.0);
INSERT INTO "entries" VALUES('id-8',2,'{"seat": 1, "move": "draw"}',1800000480.0);
INSERT INTO "entries" VALUES('id-8',3,'{"chance": "D2"}',1800000480.0);
INSERT INTO "entries" VALUES('id-8',4,'{"seat": 0, "move": "draw"}',1800000480.0);
INSERT INTO "entries" VALUES('id-8',5,'{"chance": "S2"}',1800000480.0);
INSERT INTO "entries" VALUES('id-9',0,'{"seat": 0, "move": "5269"}',1800000540.0);
INSERT INTO "entries" VALUES('id-9',1,'{"seat": 1, "move": "0182"}',1800000540.0);
CREATE TABLE facedown_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT facedown_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "facedown_version" VALUES('0004');
CREATE TABLE losses (
	table_id TEXT NOT NULL, 
	seat INTEGER NOT NULL, 
	mean DOUBLE, 
	CONSTRAINT pk_losses PRIMARY KEY (table_id, seat), 
	CONSTRAINT fk_losses_table_id FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "losses" VALUES('id-1',0,0.5625);
INSERT INTO "losses" VALUES('id-2',0,7.77774314085642459737e-01);
INSERT INTO "losses" VALUES('id-2',1,NULL);
INSERT INTO "losses" VALUES('id-3',0,3.267973856209150426e-03);
INSERT INTO "losses" VALUES('id-3',1,1.80668473351400173283e-03);
INSERT INTO "losses" VALUES('id-4',0,0.1402331459595);
INSERT INTO "losses" VALUES('id-4',1,3.17469658978454527531e-01);
INSERT INTO "losses" VALUES('id-5',0,3.02109014725469096629e-02);
INSERT INTO "losses" VALUES('id-5',1,1.69093952754648044201e-02);
INSERT INTO "losses" VALUES('id-6',0,0.0);
INSERT INTO "losses" VALUES('id-6',1,0.0);
INSERT INTO "losses" VALUES('id-7',0,NULL);
INSERT INTO "losses" VALUES('id-7',1,NULL);
CREATE TABLE players (
	id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	created DOUBLE NOT NULL, 
	CONSTRAINT pk_players PRIMARY KEY (id)
);
INSERT INTO "players" VALUES('1800d186-ba15-4c29-b818-e6a16bdf2689','Ada',1.79869764523900771144e+09);
INSERT INTO "players" VALUES('4a7be772-55d9-409a-ab3a-746ecf0195f7','李明',1.79869764523903298376e+09);
INSERT INTO "players" VALUES('id-0','Eve',1800000000.0);
CREATE TABLE results (
	table_id TEXT NOT NULL, 
	winner INTEGER, 
	first_score INTEGER NOT NULL, 
	second_score INTEGER NOT NULL, 
	cut_short BOOLEAN NOT NULL, 
	CONSTRAINT pk_results PRIMARY KEY (table_id), 
	CONSTRAINT fk_results_table_id FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "results" VALUES('id-1',1,7,0,0);
CREATE TABLE rosters (
	id TEXT NOT NULL, 
	player_id TEXT NOT NULL, 
	size INTEGER NOT NULL, 
	created DOUBLE NOT NULL, 
	content TEXT NOT NULL, 
	CONSTRAINT pk_rosters PRIMARY KEY (id), 
	CONSTRAINT fk_rosters_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "rosters" VALUES('097c4f44498fb94c8fac17b7a97cb32c','1800d186-ba15-4c29-b818-e6a16bdf2689',8192,1800000000.0,'[{"name": "Orc", "level": 1, "points": 20, "life": 1, "attack": 1, "defence": 1}, {"name": "Unmet Heron", "level": 9, "points": 90, "life": 26, "attack": 7, "defence": 3}]');
CREATE TABLE seats (
	table_id TEXT NOT NULL, 
	seat INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	player_id TEXT, 
	agent TEXT, 
	created DOUBLE NOT NULL, stand_in TEXT, attended DOUBLE, 
	CONSTRAINT pk_seats PRIMARY KEY (table_id, seat), 
	CONSTRAINT fk_seats_table_id FOREIGN KEY(table_id) REFERENCES tables (id), 
	CONSTRAINT fk_seats_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "seats" VALUES('id-1',0,'Ada','1800d186-ba15-4c29-b818-e6a16bdf2689',NULL,1800000060.0,NULL,NULL);
INSERT INTO "seats" VALUES('id-1',1,'random',NULL,'random',1800000060.0,NULL,NULL);
INSERT INTO "seats" VALUES('id-2',0,'Ada','1800d186-ba15-4c29-b818-e6a16bdf2689',NULL,1800000120.0,NULL,NULL);
INSERT INTO "seats" VALUES('id-2',1,'李明','4a7be772-55d9-409a-ab3a-746ecf0195f7',NULL,1800000120.0,NULL,NULL);
INSERT INTO "seats" VALUES('id-3',0,'Ada','1800d186-ba15-4c29-b818-e6a16bdf2689',NULL,1800000180.0,NULL,NULL);
INSERT INTO "seats" VALUES('id-3',1,'李明','4a7be772-55d9-409a-ab3a-746ecf0195f7',NULL,1800000180.0,NULL,NULL);
INSERT INTO "seats" VALUES('id-4',0,'Ada','1800d186-ba15-4c29-b818-e6a16bdf2689',NULL,1800000240.0,NULL,NULL);
INSERT INTO "seats" VALUES('id-4',1,'李明','4a7be772-55d9-409a-ab3a-746ecf0195f7',NULL,1800000240.0,NULL,NULL);
INSERT INTO "seats" VALUES('id-5',0,'Ada','1800d186-ba15-4c29-b818-e6a16bdf2689',NULL,1800000300.0,NULL,1800000300.0);
INSERT INTO "seats" VALUES('id-5',1,'李明','4a7be772-55d9-409a-ab3a-746ecf0195f7',NULL,1800000300.0,NULL,1800000300.0);
INSERT INTO "seats" VALUES('id-6',0,'Ada','1800d186-ba15-4c29-b818-e6a16bdf2689',NULL,1800000360.0,NULL,NULL);
INSERT INTO "seats" VALUES('id-6',1,'random',NULL,'random',1800000360.0,NULL,NULL);
INSERT INTO "seats" VALUES('id-7',0,'Ada','1800d186-ba15-4c29-b818-e6a16bdf2689',NULL,1800000420.0,NULL,NULL);
INSERT INTO "seats" VALUES('id-7',1,'李明','4a7be772-55d9-409a-ab3a-746ecf0195f7',NULL,1800000420.0,NULL,NULL);
INSERT INTO "seats" VALUES('id-8',0,'Ada','1800d186-ba15-4c29-b818-e6a16bdf2689',NULL,1800000480.0,NULL,NULL);
INSERT INTO "seats" VALUES('id-8',1,'Eve','id-0',NULL,1800000480.0,NULL,NULL);
INSERT INTO "seats" VALUES('id-9',0,'Ada','1800d186-ba15-4c29-b818-e6a16bdf2689',NULL,1800000540.0,NULL,NULL);
INSERT INTO "seats" VALUES('id-9',1,'Eve','id-0',NULL,1800000540.0,NULL,NULL);
INSERT INTO "seats" VALUES('id-10',0,'Ada','1800d186-ba15-4c29-b818-e6a16bdf2689',NULL,1800000600.0,NULL,NULL);
INSERT INTO "seats" VALUES('id-10',1,'Eve','id-0',NULL,1800000600.0,NULL,NULL);
INSERT INTO "seats" VALUES('id-11',0,'Ada','1800d186-ba15-4c29-b818-e6a16bdf2689',NULL,1800000660.0,NULL,NULL);
INSERT INTO "seats" VALUES('id-11',1,'Eve','id-0',NULL,1800000660.0,NULL,NULL);
CREATE TABLE tables (
	id TEXT NOT NULL, 
	game TEXT NOT NULL, 
	options TEXT NOT NULL, 
	private BOOLEAN NOT NULL, 
	previous_id TEXT, 
	created DOUBLE NOT NULL, 
	finished DOUBLE, clock DOUBLE, invited_id TEXT, offered_by INTEGER, inherited INTEGER, version INTEGER DEFAULT '0' NOT NULL, hints BOOLEAN, 
	CONSTRAINT pk_tables PRIMARY KEY (id), 
	CONSTRAINT uq_tables_previous_id UNIQUE (previous_id), 
	CONSTRAINT fk_tables_previous_id FOREIGN KEY(previous_id) REFERENCES tables (id)
);
INSERT INTO "tables" VALUES('id-1','pigtail','{"ranks": 3}',0,NULL,1800000060.0,1800000060.0,NULL,NULL,NULL,0,0,0);
INSERT INTO "tables" VALUES('id-2','pigtail','{"ranks": 3}',0,NULL,1800000120.0,1800000120.0,NULL,NULL,NULL,0,0,0);
INSERT INTO "tables" VALUES('id-3','hitblow','{"length": 4, "symbols": 10, "repeats": false, "tries": 3, "mode": "race"}',0,NULL,1800000180.0,1800000180.0,NULL,NULL,NULL,0,0,0);
INSERT INTO "tables" VALUES('id-4','seabattle','{"size": 5, "fleet": [3, 2], "touching": false, "extra_shot": true}',0,NULL,1800000240.0,1800000240.0,NULL,NULL,NULL,0,0,0);
INSERT INTO "tables" VALUES('id-5','arena','{"fights": 1}',0,NULL,1800000300.0,1800000300.0,NULL,NULL,NULL,0,0,0);
INSERT INTO "tables" VALUES('id-6','arena','{"fights": 1, "bestiary": "097c4f44498fb94c8fac17b7a97cb32c"}',0,NULL,1800000360.0,1800000360.0,NULL,NULL,NULL,0,0,0);
INSERT INTO "tables" VALUES('id-7','pigtail','{"ranks": 3}',0,NULL,1800000420.0,1800000420.0,NULL,NULL,NULL,0,0,0);
INSERT INTO "tables" VALUES('id-8','pigtail','{"ranks": 3}',0,NULL,1800000480.0,NULL,NULL,NULL,NULL,0,0,0);
INSERT INTO "tables" VALUES('id-9','hitblow','{"length": 4, "symbols": 10, "repeats": false, "tries": 3, "mode": "race"}',0,NULL,1800000540.0,NULL,NULL,NULL,NULL,0,0,0);
INSERT INTO "tables" VALUES('id-10','seabattle','{"size": 5, "fleet": [3, 2], "touching": false, "extra_shot": true}',0,NULL,1800000600.0,NULL,NULL,NULL,NULL,0,0,0);
INSERT INTO "tables" VALUES('id-11','arena','{"fights": 1}',0,NULL,1800000660.0,NULL,NULL,NULL,NULL,0,0,0);
CREATE TABLE tokens (
	digest TEXT NOT NULL, 
	player_id TEXT NOT NULL, 
	created DOUBLE NOT NULL, renewed DOUBLE, 
	CONSTRAINT pk_tokens PRIMARY KEY (digest), 
	CONSTRAINT fk_tokens_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "tokens" VALUES('6c02cf2083469e72758a38be0b7c6eabe9bc58580774daf6b2cf4b6ea1469722','1800d186-ba15-4c29-b818-e6a16bdf2689',1800000000.0,NULL);
INSERT INTO "tokens" VALUES('3f08aace122ee2368432c1ca23a049bc640bafbf00fdf33a52429f38ba12dbf9','4a7be772-55d9-409a-ab3a-746ecf0195f7',1800000000.0,NULL);
INSERT INTO "tokens" VALUES('0f6bffa9661cb5dd2f3f7b2929f33061f58a7ba7fdd689530b1a306f8ed8f3ec','id-0',1800000000.0,NULL);
CREATE TABLE uptimes (
	began DOUBLE NOT NULL, 
	ended DOUBLE NOT NULL, 
	CONSTRAINT pk_uptimes PRIMARY KEY (began)
);
INSERT INTO "uptimes" VALUES(1800000000.0,1800000300.0);
CREATE INDEX ix_seats_player_id ON seats (player_id);
CREATE INDEX ix_tokens_player_id ON tokens (player_id);
CREATE INDEX ix_tables_finished ON tables (finished);
COMMIT;
