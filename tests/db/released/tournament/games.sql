BEGIN TRANSACTION;
CREATE TABLE bots (name TEXT PRIMARY KEY, digest TEXT NOT NULL, benched INTEGER);
INSERT INTO "bots" VALUES('ada','dfa75cffdd4091ce198fa4ccc520103c0c443ec8031695a9ffce01061571959f',0);
INSERT INTO "bots" VALUES('bob','774820325bc9f6695ed040229766c4224c52d919188021a7c199e1db34101ca1',0);
CREATE TABLE units (
        first TEXT, second TEXT, start INTEGER, games TEXT NOT NULL, protection TEXT,
        PRIMARY KEY (first, second, start)
    );
INSERT INTO "units" VALUES('bob','ada',0,'[[0, 1, null], [2, 0, null]]','{"bubblewrap": "/usr/bin/bwrap", "recent": true, "failure": null, "system": "linux"}');
INSERT INTO "units" VALUES('bob','ada',1,'[[1, 1, null], [3, 1, null]]','{"bubblewrap": "/usr/bin/bwrap", "recent": true, "failure": null, "system": "linux"}');
COMMIT;
