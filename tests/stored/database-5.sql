PRAGMA application_id = 1684628325;
PRAGMA user_version = 5;
BEGIN TRANSACTION;
CREATE TABLE bookings (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    competition_id INTEGER NOT NULL REFERENCES competitions ON DELETE CASCADE,
    number INTEGER NOT NULL,
    home INTEGER NOT NULL,
    away INTEGER NOT NULL,
    UNIQUE (competition_id, number, home, away)
);
INSERT INTO "bookings" VALUES(3,1,1,0,1);
CREATE TABLE class_scores (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    -- NULL for a score that the teacher typed with no name.
    pupil_id INTEGER REFERENCES pupils ON DELETE CASCADE,
    runs INTEGER NOT NULL,
    -- 'rolled' or 'typed' on a pupil's device, or typed by the 'teacher'.
    source TEXT NOT NULL,
    created TEXT NOT NULL,
    -- A score that is sent twice has the same uid, and so is kept once.
    uid TEXT NOT NULL,
    UNIQUE (class_id, uid)
);
INSERT INTO "class_scores" VALUES(1,1,1,31,'rolled','2026-12-25T15:30:14+00:00','2a123b262270035516373af839cdc458');
INSERT INTO "class_scores" VALUES(2,1,2,12,'teacher','2026-12-25T15:30:14+00:00','d84e7502dfb5c35aec86417221e5d52f');
INSERT INTO "class_scores" VALUES(3,1,NULL,40,'teacher','2026-12-25T15:30:14+00:00','0df2383c6b0365a805dbe18cac6f986c');
CREATE TABLE classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    created TEXT NOT NULL,
    rules_id INTEGER NOT NULL REFERENCES rules,
    -- The secret in the link that pupils join by.
    code TEXT NOT NULL UNIQUE,
    closed INTEGER NOT NULL DEFAULT 0,
    -- Goes up by one with every change.
    revision INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "classes" VALUES(1,'37f975ea4b952b2a9adbee0695f18a04','Year 5','2026-12-25T15:30:14+00:00',3,'nqndfmm',0,5);
CREATE TABLE competitions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    key TEXT NOT NULL UNIQUE,
    created TEXT NOT NULL,
    rules_id INTEGER NOT NULL REFERENCES rules,
    -- The fixtures follow from these four and the number of entrants: see schedule.py.
    kind TEXT NOT NULL,
    legs INTEGER NOT NULL,
    best_of INTEGER NOT NULL,
    play_offs INTEGER NOT NULL
);
INSERT INTO "competitions" VALUES(1,'35c494f38de926a8593fdc82918f937d','Summer','summer','2026-12-25T05:50:24+00:00',1,'series',1,3,0);
CREATE TABLE entrants (
    competition_id INTEGER NOT NULL REFERENCES competitions ON DELETE CASCADE,
    seed INTEGER NOT NULL,
    team_id INTEGER NOT NULL REFERENCES teams,
    PRIMARY KEY (competition_id, seed)
) WITHOUT ROWID;
INSERT INTO "entrants" VALUES(1,0,1);
INSERT INTO "entrants" VALUES(1,1,2);
CREATE TABLE feats (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    kind TEXT NOT NULL,
    number INTEGER NOT NULL,
    side INTEGER NOT NULL,
    -- The player's place in the order, or 0 for a team's feat.
    position INTEGER NOT NULL,
    season INTEGER NOT NULL,
    sport TEXT NOT NULL,
    game TEXT NOT NULL,
    team_id INTEGER NOT NULL,
    -- Higher is better.
    merit REAL NOT NULL,
    figure TEXT NOT NULL,
    detail TEXT NOT NULL,
    PRIMARY KEY (game_id, kind, number)
) WITHOUT ROWID;
INSERT INTO "feats" VALUES(1,'biggest_win',6,0,0,0,'cricket','garden',1,9.0,'9 runs','');
INSERT INTO "feats" VALUES(1,'highest_score',0,0,1,0,'cricket','garden',1,21.0,'10','3 balls');
INSERT INTO "feats" VALUES(1,'highest_score',1,1,1,0,'cricket','garden',2,4.0,'1*','1 ball');
INSERT INTO "feats" VALUES(1,'highest_total',4,0,0,0,'cricket','garden',1,10.0,'10','0.3 ov');
INSERT INTO "feats" VALUES(1,'highest_total',5,1,0,0,'cricket','garden',2,1.0,'1','0.2 ov');
INSERT INTO "feats" VALUES(1,'lowest_total',7,1,0,0,'cricket','garden',2,-1.0,'1','0.2 ov');
INSERT INTO "feats" VALUES(1,'lowest_total',8,0,0,0,'cricket','garden',1,-10.0,'10','0.3 ov');
INSERT INTO "feats" VALUES(1,'partnership',2,0,0,0,'cricket','garden',1,21.0,'10','wicket 1');
INSERT INTO "feats" VALUES(1,'partnership',3,1,0,0,'cricket','garden',2,3.0,'1','wicket 1');
INSERT INTO "feats" VALUES(3,'highest_chase',6,1,0,1,'cricket','garden',1,3.0,'3/0','0.1 ov');
INSERT INTO "feats" VALUES(3,'highest_score',0,1,1,1,'cricket','garden',1,8.0,'3*','1 ball');
INSERT INTO "feats" VALUES(3,'highest_score',1,0,1,1,'cricket','garden',2,5.0,'2','2 balls');
INSERT INTO "feats" VALUES(3,'highest_total',4,1,0,1,'cricket','garden',1,3.0,'3/0','0.1 ov');
INSERT INTO "feats" VALUES(3,'highest_total',5,0,0,1,'cricket','garden',2,2.0,'2','0.2 ov');
INSERT INTO "feats" VALUES(3,'lowest_total',7,0,0,1,'cricket','garden',2,-2.0,'2','0.2 ov');
INSERT INTO "feats" VALUES(3,'partnership',2,1,0,1,'cricket','garden',1,8.0,'3*','wicket 1');
INSERT INTO "feats" VALUES(3,'partnership',3,0,0,1,'cricket','garden',2,5.0,'2','wicket 1');
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE,
    -- Empty for this computer's user; otherwise the guest who began it.
    owner TEXT NOT NULL,
    created TEXT NOT NULL,
    updated TEXT NOT NULL,
    -- Goes up by one with every change. A writer names the revision that it read.
    revision INTEGER NOT NULL,
    rules_id INTEGER NOT NULL REFERENCES rules,
    -- These two follow from the log. They let the history be listed without replaying it.
    finished INTEGER NOT NULL,
    summary TEXT NOT NULL,
    seed TEXT NOT NULL,
    setup TEXT NOT NULL,
    log TEXT NOT NULL
);
INSERT INTO "games" VALUES(1,'97725070606003144a978ec70b79f69a','','2026-12-25T05:50:24+00:00','2026-12-25T05:50:24+00:00',0,1,1,'{"teams": ["Lions", "Tigers"], "scores": ["10", "1"], "totals": [10, 1], "winner": 0, "result": "Lions won by 9 runs"}','380ec058ee7963782f97cc497842737f','{"teams": [["Lions", ["Asha", "Ben", "Emeka Hale", "Omar Evans", "Yusuf Ward", "Leo Wright", "Imran Haddad", "Chen Mensah", "Tariq Larsen", "Jack Ito", "Ines Novak"]], ["Tigers", []]], "computers": [null, null], "real_dice": true, "toss": null, "swapped": false}','6 4 5 1 5');
INSERT INTO "games" VALUES(2,'b740dc0adc0cf95688bb336095a41561','','2026-12-25T05:50:24+00:00','2026-12-25T05:50:24+00:00',0,2,0,'{"teams": ["Reds", "Blues"], "scores": ["1", "0"], "totals": [1, 0], "winner": null, "result": "Reds lead 1-0, top of the 1st, 0 out"}','3edf6dfb01ee580421dfee51d457046c','{"teams": [["Reds", []], ["Blues", []]], "computers": [null, null], "real_dice": true, "toss": null, "swapped": false}','1/1 1/2');
INSERT INTO "games" VALUES(3,'c1f74037012e84d47d6073aa1b68aa61','','2026-12-25T05:50:25+00:00','2026-12-25T05:50:42+00:00',4,1,1,'{"teams": ["Tigers", "Lions"], "scores": ["2", "3/0"], "totals": [2, 3], "winner": 1, "result": "Lions won by 1 wicket"}','22d5ad6e65ec51c539c8d37f18c2de07','{"teams": [["Tigers", ["Dara Costa", "Leo Lopez", "Arjun Fraser", "Anil Stone", "Theo Larsen", "Hugo Ito", "Jack Castro", "Olga Banda", "Uma Murphy", "Sam Wright", "Amara Ward"]], ["Lions", ["Asha", "Ben", "Emeka Hale", "Omar Evans", "Yusuf Ward", "Leo Wright", "Imran Haddad", "Chen Mensah", "Tariq Larsen", "Jack Ito", "Ines Novak"]]], "computers": [null, null], "real_dice": true, "toss": [[[3, 1]], "bat"], "swapped": true}','2 5 3');
INSERT INTO "games" VALUES(4,'05129779f1dd5a20e7c2c417c4675f76','','2026-12-25T09:22:02+00:00','2026-12-25T09:22:02+00:00',0,1,0,'{"teams": ["Tigers", "Lions"], "scores": ["yet to bat", "yet to bat"], "totals": [0, 0], "winner": null, "result": "Tigers setting a total, 1 wicket in hand"}','bd92fb20dcc3637af43ff5212d9d8ffa','{"teams": [["Tigers", []], ["Lions", ["Asha", "Ben", "Emeka Hale", "Omar Evans", "Yusuf Ward", "Leo Wright", "Imran Haddad", "Chen Mensah", "Tariq Larsen", "Jack Ito", "Ines Novak"]]], "computers": [null, null], "real_dice": true, "toss": null, "swapped": false, "chosen": []}','');
CREATE TABLE line_ups (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    -- The side's name in the game, which stays with it whoever wins the toss.
    name TEXT NOT NULL,
    team_id INTEGER NOT NULL REFERENCES teams,
    -- A JSON list of ids, in batting order.
    players TEXT NOT NULL,
    PRIMARY KEY (game_id, name)
) WITHOUT ROWID;
INSERT INTO "line_ups" VALUES(1,'Lions',1,'[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]');
INSERT INTO "line_ups" VALUES(1,'Tigers',2,'[12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22]');
INSERT INTO "line_ups" VALUES(2,'Blues',4,'[32, 33, 34, 35, 36, 37, 38, 39, 40]');
INSERT INTO "line_ups" VALUES(2,'Reds',3,'[23, 24, 25, 26, 27, 28, 29, 30, 31]');
INSERT INTO "line_ups" VALUES(3,'Lions',1,'[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]');
INSERT INTO "line_ups" VALUES(3,'Tigers',2,'[41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51]');
INSERT INTO "line_ups" VALUES(4,'Lions',1,'[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]');
INSERT INTO "line_ups" VALUES(4,'Tigers',2,'[12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22]');
CREATE TABLE lines (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    side INTEGER NOT NULL,
    position INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    season INTEGER NOT NULL,
    game TEXT NOT NULL,
    player_id INTEGER NOT NULL,
    games INTEGER NOT NULL,
    runs INTEGER NOT NULL,
    innings INTEGER NOT NULL,
    outs INTEGER NOT NULL,
    balls INTEGER NOT NULL,
    fours INTEGER NOT NULL,
    sixes INTEGER NOT NULL,
    fifties INTEGER NOT NULL,
    hundreds INTEGER NOT NULL,
    bowled INTEGER NOT NULL,
    maidens INTEGER NOT NULL,
    conceded INTEGER NOT NULL,
    wickets INTEGER NOT NULL,
    plate_appearances INTEGER NOT NULL,
    at_bats INTEGER NOT NULL,
    hits INTEGER NOT NULL,
    doubles INTEGER NOT NULL,
    triples INTEGER NOT NULL,
    home_runs INTEGER NOT NULL,
    rbi INTEGER NOT NULL,
    walks INTEGER NOT NULL,
    strikeouts INTEGER NOT NULL,
    hit_by_pitch INTEGER NOT NULL,
    sacrifice_flies INTEGER NOT NULL,
    -- A score and a bowling analysis, each packed so that the better is the larger.
    high INTEGER NOT NULL,
    best INTEGER NOT NULL,
    PRIMARY KEY (game_id, side, position, turn)
) WITHOUT ROWID;
INSERT INTO "lines" VALUES(1,0,1,0,0,'garden',1,1,10,1,1,3,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,21,0);
INSERT INTO "lines" VALUES(1,0,2,0,0,'garden',2,1,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,2,0);
INSERT INTO "lines" VALUES(1,1,1,0,0,'garden',12,1,1,1,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,4,0);
INSERT INTO "lines" VALUES(1,1,2,0,0,'garden',13,1,0,1,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0);
INSERT INTO "lines" VALUES(3,0,1,0,1,'garden',41,1,2,1,1,2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,5,0);
INSERT INTO "lines" VALUES(3,0,2,0,1,'garden',42,1,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,2,0);
INSERT INTO "lines" VALUES(3,1,1,0,1,'garden',1,1,3,1,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,8,0);
INSERT INTO "lines" VALUES(3,1,2,0,1,'garden',2,1,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,2,0);
CREATE TABLE pass_holders (
    guest TEXT NOT NULL,
    token TEXT NOT NULL REFERENCES passes ON DELETE CASCADE,
    PRIMARY KEY (guest, token)
) WITHOUT ROWID;
INSERT INTO "pass_holders" VALUES('guest','Rjs1dqk0Y3iaFd7xAZva0g');
INSERT INTO "pass_holders" VALUES('guest','bZ4G1lL7dR4Xbc_bNqVBJw');
CREATE TABLE passes (
    token TEXT PRIMARY KEY,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    -- The player as named, 0 or 1; NULL for a spectator.
    player INTEGER,
    -- The guest who last opened a seat's link, so that their home page leads back to it.
    holder TEXT
, follows TEXT);
INSERT INTO "passes" VALUES('bZ4G1lL7dR4Xbc_bNqVBJw',1,1,NULL,NULL);
INSERT INTO "passes" VALUES('Rjs1dqk0Y3iaFd7xAZva0g',4,0,NULL,'bZ4G1lL7dR4Xbc_bNqVBJw');
CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL,
    team_id INTEGER NOT NULL REFERENCES teams ON DELETE CASCADE,
    name TEXT NOT NULL,
    -- In the batting order, from 1. NULL for someone who played, and is not in the squad.
    place INTEGER
);
INSERT INTO "players" VALUES(1,'b6ec3c53a2b1ba3ca5c0e602ce04cbf6',1,'Asha',1);
INSERT INTO "players" VALUES(2,'c5af2a6f92007cbf4577f14c19b7fec2',1,'Ben',2);
INSERT INTO "players" VALUES(3,'c2c6b9c2152f5982ace98683eca9c651',1,'Emeka Hale',3);
INSERT INTO "players" VALUES(4,'f0bfc6853c00f96755fdff15f2c63292',1,'Omar Evans',4);
INSERT INTO "players" VALUES(5,'d0f416fd23af6626a351228d4bee4025',1,'Yusuf Ward',5);
INSERT INTO "players" VALUES(6,'ee144b0d30e3dd6cba4344f6ab75e465',1,'Leo Wright',6);
INSERT INTO "players" VALUES(7,'b7014b1e8b230f3447fb972ecd425f4c',1,'Imran Haddad',7);
INSERT INTO "players" VALUES(8,'c56b9d8703e2ecdc6c38c59fcead2113',1,'Chen Mensah',8);
INSERT INTO "players" VALUES(9,'193b6949ce05611d1da24d4738b02f0c',1,'Tariq Larsen',9);
INSERT INTO "players" VALUES(10,'8956d000a8bc16e9f67007d3d862d4d9',1,'Jack Ito',10);
INSERT INTO "players" VALUES(11,'8806c8a98501c19aef9a7e05e2406735',1,'Ines Novak',11);
INSERT INTO "players" VALUES(12,'64f73021c8152699c74f10af8d80b07a',2,'No. 1',NULL);
INSERT INTO "players" VALUES(13,'f672c446b27a5eaea1f62bf377ab6056',2,'No. 2',NULL);
INSERT INTO "players" VALUES(14,'bf411a2db1a2d9f9b6e76ec6e0df04b1',2,'No. 3',NULL);
INSERT INTO "players" VALUES(15,'ffd7b3c4f7e398d28faa3aa671b83c6a',2,'No. 4',NULL);
INSERT INTO "players" VALUES(16,'939a16c6c750ec4e7eac82692a87ea08',2,'No. 5',NULL);
INSERT INTO "players" VALUES(17,'a2483835ecd88ba71d296cdccf4eb0bf',2,'No. 6',NULL);
INSERT INTO "players" VALUES(18,'199d6c55f89db72f7fa4dec3c43150b7',2,'No. 7',NULL);
INSERT INTO "players" VALUES(19,'85004bb4ae1bb104a501ca3f5af46984',2,'No. 8',NULL);
INSERT INTO "players" VALUES(20,'965ef72c6bd6fab88db78fc1f858771c',2,'No. 9',NULL);
INSERT INTO "players" VALUES(21,'5b5ae98dc5bd1565bf57d3b771b2f1b9',2,'No. 10',NULL);
INSERT INTO "players" VALUES(22,'7590cd9eef6d0133819b9217b0e780f6',2,'No. 11',NULL);
INSERT INTO "players" VALUES(23,'d42d409abebf0e3a2049fa01f3903fd6',3,'No. 1',NULL);
INSERT INTO "players" VALUES(24,'a51f959387ce0a9613a9c22d6c3cda82',3,'No. 2',NULL);
INSERT INTO "players" VALUES(25,'32c079b481c215321e5b30c80225f25e',3,'No. 3',NULL);
INSERT INTO "players" VALUES(26,'9a08b8ef1793e11805e46d753e53cbe6',3,'No. 4',NULL);
INSERT INTO "players" VALUES(27,'7fa83ee95bd9dc046cf5e2e358596b5c',3,'No. 5',NULL);
INSERT INTO "players" VALUES(28,'423e1535b8161ac5bd566aa409d0ee54',3,'No. 6',NULL);
INSERT INTO "players" VALUES(29,'4bea6b1939feeb0b2db8b8429ee0cbec',3,'No. 7',NULL);
INSERT INTO "players" VALUES(30,'86fd1461ce0cbc95cd93116a22afc4c6',3,'No. 8',NULL);
INSERT INTO "players" VALUES(31,'9b85b1aa5bc0cc32a6c759ed76921ff2',3,'No. 9',NULL);
INSERT INTO "players" VALUES(32,'72a3fd1a623e52582c92b12eb8f1031f',4,'No. 1',NULL);
INSERT INTO "players" VALUES(33,'c29dffb7f576dc311bb4d4b36b4e32af',4,'No. 2',NULL);
INSERT INTO "players" VALUES(34,'12c0e28c12cb9cd0a1203e19aeedb1b2',4,'No. 3',NULL);
INSERT INTO "players" VALUES(35,'655098434511860f0ab240615cd15627',4,'No. 4',NULL);
INSERT INTO "players" VALUES(36,'ad7ba2f0d9ac5c2fd583fadee6124562',4,'No. 5',NULL);
INSERT INTO "players" VALUES(37,'21c5aceecabbd08091516cab4c43ccb1',4,'No. 6',NULL);
INSERT INTO "players" VALUES(38,'6fc4151bbf0c38a069d25e1282793138',4,'No. 7',NULL);
INSERT INTO "players" VALUES(39,'20555fee41b727bc178099369ba83110',4,'No. 8',NULL);
INSERT INTO "players" VALUES(40,'eac0a7eec0c15eaa8d804d7faf08cfa7',4,'No. 9',NULL);
INSERT INTO "players" VALUES(41,'398515907b63e51b8f50923400217b83',2,'Dara Costa',1);
INSERT INTO "players" VALUES(42,'25c648baed989468889ade1fa34a724b',2,'Leo Lopez',2);
INSERT INTO "players" VALUES(43,'c29e0ec0ace5a7146095ff0942d67b47',2,'Arjun Fraser',3);
INSERT INTO "players" VALUES(44,'577ca74cf8b1c38810cb42096fc5ba5b',2,'Anil Stone',4);
INSERT INTO "players" VALUES(45,'3396856d0ef43dee011d9d9137f93838',2,'Theo Larsen',5);
INSERT INTO "players" VALUES(46,'e932a3ee9218c80d288c127db92964b5',2,'Hugo Ito',6);
INSERT INTO "players" VALUES(47,'df94415f5f1147e69f14fa81ee4b4028',2,'Jack Castro',7);
INSERT INTO "players" VALUES(48,'12e361dd5c7def5dd0ab38bd283fd091',2,'Olga Banda',8);
INSERT INTO "players" VALUES(49,'c0784e6868eeec89efbcf8062b6c856e',2,'Uma Murphy',9);
INSERT INTO "players" VALUES(50,'f923abc8d177cfe1e95fc21207e2bcc2',2,'Sam Wright',10);
INSERT INTO "players" VALUES(51,'bdf148c2454856c1e0e46d8478e8a28d',2,'Amara Ward',11);
CREATE TABLE pupils (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    name TEXT NOT NULL,
    -- The name as it is compared.
    key TEXT NOT NULL,
    -- The device that joined. NULL for a name that the teacher typed.
    guest TEXT,
    UNIQUE (class_id, key),
    UNIQUE (class_id, guest)
);
INSERT INTO "pupils" VALUES(1,1,'Asha','asha','guest');
INSERT INTO "pupils" VALUES(2,1,'Ben','ben',NULL);
CREATE TABLE rematches (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    rematch_id INTEGER NOT NULL UNIQUE REFERENCES games ON DELETE CASCADE
);
INSERT INTO "rematches" VALUES(1,4);
CREATE TABLE results (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    side INTEGER NOT NULL,
    season INTEGER NOT NULL,
    sport TEXT NOT NULL,
    game TEXT NOT NULL,
    team_id INTEGER NOT NULL,
    opponent_id INTEGER NOT NULL,
    won INTEGER NOT NULL,
    lost INTEGER NOT NULL,
    runs_for INTEGER NOT NULL,
    runs_against INTEGER NOT NULL,
    -- What a table divides those runs by: balls, or wickets where overs are unlimited.
    charged_for INTEGER NOT NULL,
    charged_against INTEGER NOT NULL,
    -- In cricket, the runs without any head start.
    scored INTEGER NOT NULL,
    conceded INTEGER NOT NULL,
    balls_faced INTEGER NOT NULL,
    balls_bowled INTEGER NOT NULL,
    wickets_lost INTEGER NOT NULL,
    wickets_taken INTEGER NOT NULL,
    at_bats INTEGER NOT NULL,
    hits INTEGER NOT NULL,
    home_runs INTEGER NOT NULL,
    errors INTEGER NOT NULL,
    outs_pitched INTEGER NOT NULL,
    earned_against INTEGER NOT NULL,
    PRIMARY KEY (game_id, side)
) WITHOUT ROWID;
INSERT INTO "results" VALUES(1,0,0,'cricket','garden',1,2,1,0,10,1,1,1,10,1,3,2,1,1,0,0,0,0,0,0);
INSERT INTO "results" VALUES(1,1,0,'cricket','garden',2,1,0,1,1,10,1,1,1,10,2,3,1,1,0,0,0,0,0,0);
INSERT INTO "results" VALUES(3,0,1,'cricket','garden',2,1,0,1,2,3,1,0,2,3,2,1,1,0,0,0,0,0,0,0);
INSERT INTO "results" VALUES(3,1,1,'cricket','garden',1,2,1,0,3,2,0,1,3,2,1,2,0,1,0,0,0,0,0,0);
CREATE TABLE rules (
    id INTEGER PRIMARY KEY,
    digest TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    title TEXT NOT NULL,
    sport TEXT NOT NULL,
    document TEXT NOT NULL
);
INSERT INTO "rules" VALUES(1,'15396e8442999eb0600c4941d606fad73aa47ad87da4856ac67e2786c8556dcb','garden','Garden Cricket','cricket','{"format":1,"name":"garden","title":"Garden Cricket","sport":"cricket","source":"Dice Cricket, as described by Jaques of London","first":"toss","settings":{"overs":"none","wickets":1,"innings":1,"tie":"tiebreak","head_start_first":0,"head_start_second":0},"chart":{"dice":1,"1":"1 run","2":"2 runs","3":"3 runs","4":"4 runs","5":"out","6":"6 runs"}}');
INSERT INTO "rules" VALUES(2,'ecf7fe61c515a6e560a9330ace74e2465c277f3f79f4c2456bbb3b5b83b2350e','baseball','Tabletop Dice Baseball','baseball','{"format":1,"name":"baseball","title":"Tabletop Dice Baseball","sport":"baseball","about":"Nine innings. One roll of two dice settles each turn at bat.","source":"Tabletop Dice Baseball, a published pencil-and-paper game","first":"visitors","settings":{"innings":9,"advance":"force","head_start_first":0,"head_start_second":0},"chart":{"dice":2,"read":"low-first","1/1":"home run","1/2":"double","1/3":"single","1/4":"pop out","1/5":"double play","1/6":"strikeout","2/2":"single","2/3":"pop out","2/4":"ground out","2/5":"strikeout","2/6":"ground out","3/3":"single","3/4":"strikeout","3/5":"ground out","3/6":"fly out","4/4":"walk","4/5":"fly out","4/6":"fly out","5/5":"error","5/6":"single","6/6":"triple"}}');
INSERT INTO "rules" VALUES(3,'615ba14c386b45e09d4cb379258fb923f2f70e01727871cafcb6a9fe75c6c2fd','cricket','Dice Cricket','cricket','{"format":1,"name":"cricket","title":"Dice Cricket","sport":"cricket","about":"One die and ten wickets. Keep rolling, and hope for anything but a five.","source":"Dice Cricket, as described by Jaques of London","first":"toss","settings":{"overs":"none","wickets":3,"innings":1,"tie":"tiebreak","head_start_first":0,"head_start_second":0},"chart":{"dice":1,"1":"1 run","2":"2 runs","3":"3 runs","4":"4 runs","5":"out","6":"dot"}}');
CREATE TABLE simulations (
    competition_id INTEGER NOT NULL REFERENCES competitions ON DELETE CASCADE,
    kind TEXT NOT NULL,
    basis TEXT NOT NULL,
    outcome TEXT NOT NULL,
    PRIMARY KEY (competition_id, kind)
);
CREATE TABLE teams (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- NULL while the team is no more than a name.
    uid TEXT UNIQUE,
    sport TEXT NOT NULL,
    name TEXT NOT NULL,
    -- The name in folded case, which new games are matched on. NULL once another team took it.
    key TEXT,
    colour TEXT NOT NULL,
    saved INTEGER NOT NULL,
    UNIQUE (sport, key)
);
INSERT INTO "teams" VALUES(1,'7d23bd6904c0601205ce25d9b7fcbbe5','cricket','Lions','lions','#55b1e8',1);
INSERT INTO "teams" VALUES(2,'7f117353f5fd45be4f77e10eca2057a8','cricket','Tigers','tigers','#84bd2a',1);
INSERT INTO "teams" VALUES(3,NULL,'baseball','Reds','reds','#d1342f',0);
INSERT INTO "teams" VALUES(4,NULL,'baseball','Blues','blues','#1f66d0',0);
CREATE TABLE totals (
    season INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    games INTEGER NOT NULL,
    runs INTEGER NOT NULL,
    innings INTEGER NOT NULL,
    outs INTEGER NOT NULL,
    balls INTEGER NOT NULL,
    fours INTEGER NOT NULL,
    sixes INTEGER NOT NULL,
    fifties INTEGER NOT NULL,
    hundreds INTEGER NOT NULL,
    bowled INTEGER NOT NULL,
    maidens INTEGER NOT NULL,
    conceded INTEGER NOT NULL,
    wickets INTEGER NOT NULL,
    plate_appearances INTEGER NOT NULL,
    at_bats INTEGER NOT NULL,
    hits INTEGER NOT NULL,
    doubles INTEGER NOT NULL,
    triples INTEGER NOT NULL,
    home_runs INTEGER NOT NULL,
    rbi INTEGER NOT NULL,
    walks INTEGER NOT NULL,
    strikeouts INTEGER NOT NULL,
    hit_by_pitch INTEGER NOT NULL,
    sacrifice_flies INTEGER NOT NULL,
    high INTEGER NOT NULL,
    best INTEGER NOT NULL,
    PRIMARY KEY (season, player_id, game)
) WITHOUT ROWID;
INSERT INTO "totals" VALUES(0,1,'garden',1,10,1,1,3,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,21,0);
INSERT INTO "totals" VALUES(0,2,'garden',1,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,2,0);
INSERT INTO "totals" VALUES(0,12,'garden',1,1,1,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,4,0);
INSERT INTO "totals" VALUES(0,13,'garden',1,0,1,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0);
INSERT INTO "totals" VALUES(1,1,'garden',1,3,1,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,8,0);
INSERT INTO "totals" VALUES(1,2,'garden',1,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,2,0);
INSERT INTO "totals" VALUES(1,41,'garden',1,2,1,1,2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,5,0);
INSERT INTO "totals" VALUES(1,42,'garden',1,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,2,0);
CREATE TABLE unmeasured (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    rules_id INTEGER NOT NULL
);
INSERT INTO "unmeasured" VALUES(1,1);
INSERT INTO "unmeasured" VALUES(3,1);
CREATE INDEX games_by_owner ON games (owner, finished, updated);
CREATE INDEX passes_by_game ON passes (game_id);
CREATE INDEX players_by_team ON players (team_id);
CREATE INDEX line_ups_by_team ON line_ups (team_id);
CREATE INDEX results_by_season ON results (season);
CREATE INDEX results_by_team ON results (team_id, game_id);
CREATE INDEX lines_by_player ON lines (player_id, season);
CREATE INDEX feats_by_merit ON feats (sport, kind, merit DESC, game_id, season, game, team_id);
CREATE INDEX unmeasured_by_rules ON unmeasured (rules_id);
CREATE INDEX passes_by_follows ON passes (follows);
CREATE INDEX pass_holders_by_token ON pass_holders (token);
CREATE INDEX class_scores_by_pupil ON class_scores (pupil_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('teams',4);
INSERT INTO "sqlite_sequence" VALUES('players',51);
INSERT INTO "sqlite_sequence" VALUES('games',4);
INSERT INTO "sqlite_sequence" VALUES('competitions',1);
INSERT INTO "sqlite_sequence" VALUES('classes',1);
INSERT INTO "sqlite_sequence" VALUES('pupils',2);
INSERT INTO "sqlite_sequence" VALUES('class_scores',3);
COMMIT;
