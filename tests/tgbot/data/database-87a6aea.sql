BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0019');
CREATE TABLE arena_games (
	id INTEGER NOT NULL, 
	tournament_id INTEGER NOT NULL, 
	seed INTEGER NOT NULL, 
	match_id INTEGER NOT NULL, 
	verdict VARCHAR(32) NOT NULL, 
	ended_at DATETIME NOT NULL, 
	is_struck BOOLEAN NOT NULL, 
	CONSTRAINT pk_arena_games PRIMARY KEY (id), 
	CONSTRAINT fk_arena_games_match_id FOREIGN KEY(match_id) REFERENCES matches (id), 
	CONSTRAINT fk_arena_games_tournament_id FOREIGN KEY(tournament_id) REFERENCES tournaments (id)
);
CREATE TABLE arena_players (
	entrant_id INTEGER NOT NULL, 
	free_at DATETIME NOT NULL, 
	match_id INTEGER, 
	last_opponent INTEGER, 
	CONSTRAINT pk_arena_players PRIMARY KEY (entrant_id), 
	CONSTRAINT fk_arena_players_entrant_id FOREIGN KEY(entrant_id) REFERENCES tournament_entrants (id), 
	CONSTRAINT fk_arena_players_match_id FOREIGN KEY(match_id) REFERENCES matches (id)
);
INSERT INTO "arena_players" VALUES(19,'2027-03-01 17:59:30.000001',12,2);
INSERT INTO "arena_players" VALUES(20,'2027-03-01 17:59:30.000001',12,1);
CREATE TABLE call_wishes (
	group_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	is_wanted BOOLEAN NOT NULL, 
	called_at DATETIME, 
	CONSTRAINT pk_call_wishes PRIMARY KEY (group_id, player_id), 
	CONSTRAINT fk_call_wishes_group_id FOREIGN KEY(group_id) REFERENCES groups (id), 
	CONSTRAINT fk_call_wishes_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
CREATE TABLE challenge_links (
	id INTEGER NOT NULL, 
	token VARCHAR NOT NULL, 
	player_id INTEGER NOT NULL, 
	variant VARCHAR NOT NULL, 
	best_of INTEGER NOT NULL, 
	ready_until DATETIME NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_challenge_links PRIMARY KEY (id), 
	CONSTRAINT fk_challenge_links_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT uq_challenge_links_token UNIQUE (token)
);
INSERT INTO "challenge_links" VALUES(1,'80j1SHuJPHg7B_h2',14,'hungarian',1,'2027-03-01 18:04:36.000000','2027-03-08 17:59:36.000000');
CREATE TABLE challenges (
	id INTEGER NOT NULL, 
	group_id INTEGER NOT NULL, 
	thread_id INTEGER, 
	challenger_id INTEGER NOT NULL, 
	opponent_id INTEGER NOT NULL, 
	variant VARCHAR NOT NULL, 
	options VARCHAR NOT NULL, 
	best_of INTEGER NOT NULL, 
	expires_at DATETIME, 
	answer VARCHAR(32), awaits_challenger BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_challenges PRIMARY KEY (id), 
	CONSTRAINT fk_challenges_challenger_id FOREIGN KEY(challenger_id) REFERENCES players (id), 
	CONSTRAINT fk_challenges_group_id FOREIGN KEY(group_id) REFERENCES groups (id), 
	CONSTRAINT fk_challenges_opponent_id FOREIGN KEY(opponent_id) REFERENCES players (id)
);
INSERT INTO "challenges" VALUES(1,2,NULL,12,13,'hungarian','{}',1,'2027-03-01 18:04:36.000000',NULL,0);
CREATE TABLE earlier_games (
	match_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	snapshot VARCHAR NOT NULL, 
	CONSTRAINT pk_earlier_games PRIMARY KEY (match_id, number), 
	CONSTRAINT fk_earlier_games_match_id FOREIGN KEY(match_id) REFERENCES matches (id)
);
CREATE TABLE findings (
	name VARCHAR NOT NULL, 
	found_at DATETIME NOT NULL, 
	CONSTRAINT pk_findings PRIMARY KEY (name)
);
CREATE TABLE gatherings (
	match_id INTEGER NOT NULL, 
	rematch_of INTEGER, 
	call_at DATETIME, 
	CONSTRAINT pk_gatherings PRIMARY KEY (match_id), 
	CONSTRAINT fk_gatherings_match_id FOREIGN KEY(match_id) REFERENCES matches (id), 
	CONSTRAINT fk_gatherings_rematch_of FOREIGN KEY(rematch_of) REFERENCES matches (id)
);
INSERT INTO "gatherings" VALUES(1,NULL,NULL);
INSERT INTO "gatherings" VALUES(2,NULL,NULL);
INSERT INTO "gatherings" VALUES(3,NULL,NULL);
INSERT INTO "gatherings" VALUES(4,NULL,NULL);
INSERT INTO "gatherings" VALUES(5,NULL,NULL);
INSERT INTO "gatherings" VALUES(15,NULL,NULL);
INSERT INTO "gatherings" VALUES(17,NULL,NULL);
CREATE TABLE group_puzzles (
	group_id INTEGER NOT NULL, 
	puzzle_id INTEGER NOT NULL, 
	thread_id BIGINT, 
	CONSTRAINT pk_group_puzzles PRIMARY KEY (group_id), 
	CONSTRAINT fk_group_puzzles_group_id FOREIGN KEY(group_id) REFERENCES groups (id), 
	CONSTRAINT fk_group_puzzles_puzzle_id FOREIGN KEY(puzzle_id) REFERENCES puzzles (id)
);
CREATE TABLE groups (
	id INTEGER NOT NULL, 
	chat_id BIGINT, 
	former_chat_id BIGINT, 
	title VARCHAR NOT NULL, 
	language VARCHAR NOT NULL, 
	variant VARCHAR NOT NULL, 
	options VARCHAR NOT NULL, 
	turn_seconds FLOAT, 
	time_zone VARCHAR, 
	pictures BOOLEAN NOT NULL, 
	has_bot BOOLEAN NOT NULL, shelved_rules VARCHAR DEFAULT '{}' NOT NULL, 
	CONSTRAINT pk_groups PRIMARY KEY (id), 
	CONSTRAINT uq_groups_chat_id UNIQUE (chat_id)
);
INSERT INTO "groups" VALUES(1,-1002000000020,NULL,'Card night','en','hungarian','{}',NULL,NULL,1,1,'{}');
INSERT INTO "groups" VALUES(2,-1002000000021,NULL,'Second club','en','hungarian','{}',NULL,NULL,1,1,'{}');
CREATE TABLE heartbeat (
	id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_heartbeat PRIMARY KEY (id)
);
INSERT INTO "heartbeat" VALUES(1,'2027-03-01 17:59:51.071431');
CREATE TABLE host_choices (
	match_id INTEGER NOT NULL, 
	rated BOOLEAN, 
	shelved_rules VARCHAR NOT NULL, 
	CONSTRAINT pk_host_choices PRIMARY KEY (match_id), 
	CONSTRAINT fk_host_choices_match_id FOREIGN KEY(match_id) REFERENCES matches (id)
);
CREATE TABLE inbox (
	id BIGINT NOT NULL, 
	chat_id BIGINT NOT NULL, 
	body VARCHAR NOT NULL, 
	received_at DATETIME NOT NULL, 
	CONSTRAINT pk_inbox PRIMARY KEY (id)
);
CREATE TABLE invitations (
	match_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	CONSTRAINT pk_invitations PRIMARY KEY (match_id, player_id), 
	CONSTRAINT fk_invitations_match_id FOREIGN KEY(match_id) REFERENCES matches (id), 
	CONSTRAINT fk_invitations_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
CREATE TABLE matches (
	id INTEGER NOT NULL, 
	kind VARCHAR(32) NOT NULL, 
	status VARCHAR(32) NOT NULL, 
	ending VARCHAR(32), 
	ending_owed BOOLEAN NOT NULL, 
	group_id INTEGER, 
	thread_id INTEGER, 
	has_board BOOLEAN NOT NULL, 
	topic VARCHAR, 
	host_id INTEGER, 
	variant VARCHAR NOT NULL, 
	options VARCHAR NOT NULL, 
	rated BOOLEAN NOT NULL, 
	turn_seconds FLOAT NOT NULL, 
	cap_seconds FLOAT, 
	best_of INTEGER NOT NULL, 
	game_number INTEGER NOT NULL, 
	snapshot VARCHAR, 
	version INTEGER NOT NULL, 
	turn INTEGER NOT NULL, 
	logged_moves INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	ended_at DATETIME, 
	turn_started_at DATETIME, 
	deadline DATETIME, 
	nudge_at DATETIME, 
	cap_at DATETIME, 
	wake_at DATETIME, resumed_at DATETIME, 
	CONSTRAINT pk_matches PRIMARY KEY (id), 
	CONSTRAINT fk_matches_group_id FOREIGN KEY(group_id) REFERENCES groups (id), 
	CONSTRAINT fk_matches_host_id FOREIGN KEY(host_id) REFERENCES players (id), 
	CONSTRAINT uq_matches_topic UNIQUE (topic)
);
INSERT INTO "matches" VALUES(1,'group','finished','played_out',0,1,NULL,1,NULL,2,'hungarian','{}',1,60.0,NULL,1,1,'{"format":1,"variant":"hungarian","options":{"multi":"triples","play_after_draw":false,"play_on":false,"packs":"auto","catch_penalty":5,"open_cards":false,"first_card_saves":false,"wild_overs":false,"reverse_card":"none","hand_size":"auto"},"seed":"cd072cd8be6f9f62ac4c09c28206e7e35594aa6b342f5d0a3a5e4842fab428f7","series_to":0,"opener":0,"scores":[],"time_capped":false,"hand_number":1,"dealt_to":2,"hands":["","OB AH UB KA 9H OH UA KL"],"pile":"KH 7H 7B 7A 9A 8A 8B 9B 9L 10L AL","stock":"AB OL 10B 8H 7L AA KB 10A 8L OA 10H UL UH","places":[1,2],"misses":[0,0],"turn":null,"direction":1,"pending":"","extra_turns":0,"drawn":null,"secret_draw":null,"exposed":[],"called":[],"resigned":[],"turn_moves":13,"idle_moves":0,"reshuffles":0,"log":"n:1:KH;p:0:7H::;p:1:7B::;p:0:7A::;t:1:6:7A;p:0:9A::;p:1:8A::;d:0:1:8A:;p:1:8B::;p:0:9B::;p:1:9L::;p:0:10L::;d:1:1:10L:;p:0:AL::;o:0:1;","rules_revision":2}',18,14,13,'2027-02-26 18:00:00.000000','2027-02-26 18:00:00.000000','2027-02-26 18:00:00.000000',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(2,'group','finished','walkover',0,1,NULL,1,NULL,1,'hungarian','{}',1,60.0,NULL,1,1,'{"format":1,"variant":"hungarian","options":{"multi":"triples","play_after_draw":false,"play_on":false,"packs":"auto","catch_penalty":5,"open_cards":false,"first_card_saves":false,"wild_overs":false,"reverse_card":"none","hand_size":"auto"},"seed":"62e6e282e5c1657c78c3a967b36711eb3906a7c8603d71d409e7a54d87bdc1f7","series_to":0,"opener":0,"scores":[],"time_capped":false,"hand_number":1,"dealt_to":2,"hands":["7B 10B UA OL AA",""],"pile":"10A","stock":"7H 9H 8A UB OB OA KH KL 8L 9A AL KA 8B 10H 10L 7A AH 9L KB UL UH OH 8H 9B 7L AB","places":[1,2],"misses":[0,0],"turn":null,"direction":1,"pending":"","extra_turns":0,"drawn":null,"secret_draw":null,"exposed":[],"called":[],"resigned":[1],"turn_moves":0,"idle_moves":0,"reshuffles":0,"log":"n:1:10A;q:1;","rules_revision":2}',6,2,1,'2027-02-26 18:00:15.107143','2027-02-26 18:00:15.107143','2027-02-26 18:00:15.107143',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(3,'group','finished','walkover',0,1,NULL,1,NULL,1,'hungarian','{}',1,60.0,NULL,1,1,'{"format":1,"variant":"hungarian","options":{"multi":"triples","play_after_draw":false,"play_on":false,"packs":"auto","catch_penalty":5,"open_cards":false,"first_card_saves":false,"wild_overs":false,"reverse_card":"none","hand_size":"auto"},"seed":"0442027aaf1fa95b7f86589578df43e413167ae8d9dceb37762833811a71a723","series_to":0,"opener":1,"scores":[],"time_capped":false,"hand_number":1,"dealt_to":2,"hands":["7H 10L AH 10B 7A",""],"pile":"9L","stock":"9H UL KL 8L UA UB AL KB OB OH 10H 7B 9A 8A OL UH KA 9B 7L 8H OA 10A KH AA 8B AB","places":[1,2],"misses":[0,0],"turn":null,"direction":1,"pending":"","extra_turns":0,"drawn":null,"secret_draw":null,"exposed":[],"called":[],"resigned":[1],"turn_moves":0,"idle_moves":0,"reshuffles":0,"log":"n:1:9L;q:1;","rules_revision":2}',6,2,1,'2027-02-26 18:00:30.214286','2027-02-26 18:00:30.285714','2027-02-26 18:00:30.214286',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(4,'group','finished','walkover',0,1,NULL,1,NULL,1,'hungarian','{}',1,60.0,NULL,1,1,'{"format":1,"variant":"hungarian","options":{"multi":"triples","play_after_draw":false,"play_on":false,"packs":"auto","catch_penalty":5,"open_cards":false,"first_card_saves":false,"wild_overs":false,"reverse_card":"none","hand_size":"auto"},"seed":"738626482f61c62379627cc124d446183c6e4d9ea1a5a5ccf72e2140c304bdfc","series_to":0,"opener":1,"scores":[],"time_capped":false,"hand_number":1,"dealt_to":2,"hands":["UL KH 8A 9L 9A",""],"pile":"10A","stock":"KA KB 10L 8L OB KL 8B 10H 7L 9B 7H 7B 9H 7A AB OL UB AH AA UA OA UH 10B 8H OH AL","places":[1,2],"misses":[0,0],"turn":null,"direction":1,"pending":"","extra_turns":0,"drawn":null,"secret_draw":null,"exposed":[],"called":[],"resigned":[1],"turn_moves":0,"idle_moves":0,"reshuffles":0,"log":"n:1:10A;q:1;","rules_revision":2}',6,2,1,'2027-02-26 18:00:45.392857','2027-02-26 18:00:45.464286','2027-02-26 18:00:45.392857',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(5,'group','finished','walkover',0,1,NULL,1,NULL,1,'hungarian','{}',1,60.0,NULL,1,1,'{"format":1,"variant":"hungarian","options":{"multi":"triples","play_after_draw":false,"play_on":false,"packs":"auto","catch_penalty":5,"open_cards":false,"first_card_saves":false,"wild_overs":false,"reverse_card":"none","hand_size":"auto"},"seed":"6a21e5e81217568835d497fb212b86b49e656acf0641169a0b59f4e629439f25","series_to":0,"opener":0,"scores":[],"time_capped":false,"hand_number":1,"dealt_to":2,"hands":["7A 7B 9A AA KA",""],"pile":"8B","stock":"9B OB 10L AL KH AH 9H 8A UH AB 7L KB KL UA OH UB 9L 10H 10A 8L OA 7H OL UL 10B 8H","places":[1,2],"misses":[0,0],"turn":null,"direction":1,"pending":"","extra_turns":0,"drawn":null,"secret_draw":null,"exposed":[],"called":[],"resigned":[1],"turn_moves":0,"idle_moves":0,"reshuffles":0,"log":"n:1:8B;q:1;","rules_revision":2}',6,2,1,'2027-02-26 18:01:00.571429','2027-02-26 18:01:00.642857','2027-02-26 18:01:00.571429',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(6,'tournament','finished','walkover',0,1,NULL,1,NULL,NULL,'hungarian','{}',1,30.0,600.0,1,1,'{"format":1,"variant":"hungarian","options":{"multi":"triples","play_after_draw":false,"play_on":false,"packs":"auto","catch_penalty":5,"open_cards":false,"first_card_saves":false,"wild_overs":false,"reverse_card":"none","hand_size":"auto"},"seed":"d9d4654fec8d4819fb40d6bab2c8e0121c441ae614a7b8d92a9219af1ece8754","series_to":0,"opener":2,"scores":[],"time_capped":false,"hand_number":1,"dealt_to":4,"hands":["AB 7L 8L KL 10B","","",""],"pile":"9B","stock":"OH UL 9L UA AL KA 10L OB KB 9H KH OL UB 7B 10A 8B 10H 8A 7A OA 7H 9A AH AA 8H UH","places":[1,2,3,4],"misses":[0,0,0,0],"turn":null,"direction":1,"pending":"","extra_turns":0,"drawn":null,"secret_draw":null,"exposed":[],"called":[],"resigned":[1,2,3],"turn_moves":0,"idle_moves":0,"reshuffles":0,"log":"n:1:9B;q:3;q:2;q:1;","rules_revision":2}',4,3,3,'2027-02-26 18:04:15.750001','2027-02-26 18:04:17.750000','2027-02-26 18:04:17.750000',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(7,'ranked','finished','played_out',0,NULL,NULL,0,NULL,NULL,'hungarian','{}',1,60.0,NULL,1,1,'{"format":1,"variant":"hungarian","options":{"multi":"triples","play_after_draw":false,"play_on":false,"packs":"auto","catch_penalty":5,"open_cards":false,"first_card_saves":false,"wild_overs":false,"reverse_card":"none","hand_size":"auto"},"seed":"0","series_to":0,"opener":0,"scores":[],"time_capped":false,"hand_number":1,"dealt_to":2,"hands":["","10L KL"],"pile":"8H 9H","stock":"","places":[1,2],"misses":[0,0],"turn":null,"direction":1,"pending":"","extra_turns":0,"drawn":null,"secret_draw":null,"exposed":[],"called":[],"resigned":[],"turn_moves":1,"idle_moves":0,"reshuffles":0,"log":"p:0:9H::;o:0:1;","rules_revision":2}',3,3,1,'2027-02-26 18:05:24.178571','2027-02-26 18:05:24.250000','2027-02-26 18:05:24.250000',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(8,'tournament','finished','walkover',0,1,NULL,1,NULL,NULL,'hungarian','{}',1,30.0,600.0,1,1,'{"format":1,"variant":"hungarian","options":{"multi":"triples","play_after_draw":false,"play_on":false,"packs":"auto","catch_penalty":5,"open_cards":false,"first_card_saves":false,"wild_overs":false,"reverse_card":"none","hand_size":"auto"},"seed":"bc17bbe948a75834c18373f70431728d06501d7a135a54719ef384dd9a6e7785","series_to":0,"opener":3,"scores":[],"time_capped":false,"hand_number":1,"dealt_to":4,"hands":["","9L 7B KH OB AH","",""],"pile":"8H","stock":"8L AL OH UH 7H 9H AB UL OL 9B 9A KB KA 10L AA 10A 7L OA KL 10H 7A UB 8B 8A UA 10B","places":[2,1,3,4],"misses":[0,0,0,0],"turn":null,"direction":1,"pending":"","extra_turns":0,"drawn":null,"secret_draw":null,"exposed":[],"called":[],"resigned":[0,2,3],"turn_moves":0,"idle_moves":0,"reshuffles":0,"log":"n:1:8H;q:3;q:2;q:0;","rules_revision":2}',4,3,3,'2027-03-01 17:03:06.000001','2027-03-01 17:03:08.000000','2027-03-01 17:03:08.000000',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(9,'tournament','finished','walkover',0,1,NULL,1,NULL,NULL,'hungarian','{}',1,30.0,600.0,1,1,'{"format":1,"variant":"hungarian","options":{"multi":"triples","play_after_draw":false,"play_on":false,"packs":"auto","catch_penalty":5,"open_cards":false,"first_card_saves":false,"wild_overs":false,"reverse_card":"none","hand_size":"auto"},"seed":"c39faf42028ef10fba4d16cee68320eba68e778c499d7eeaa83c98033caae017","series_to":0,"opener":1,"scores":[],"time_capped":false,"hand_number":1,"dealt_to":4,"hands":["","8H UB 10A 8L 9B","",""],"pile":"8B","stock":"UA 7H 7B 9H UH AA 9A OB 7A 10B 8A KH KA AB 9L KB 10L OH UL OL AL 10H AH KL OA 7L","places":[2,1,3,4],"misses":[0,0,0,0],"turn":null,"direction":1,"pending":"","extra_turns":0,"drawn":null,"secret_draw":null,"exposed":[],"called":[],"resigned":[0,2,3],"turn_moves":0,"idle_moves":0,"reshuffles":0,"log":"n:1:8B;q:3;q:2;q:0;","rules_revision":2}',4,2,3,'2027-03-01 17:07:14.321429','2027-03-01 17:07:16.321428','2027-03-01 17:07:14.321429',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(10,'tournament','finished','walkover',0,1,NULL,1,NULL,NULL,'hungarian','{}',1,30.0,600.0,1,1,'{"format":1,"variant":"hungarian","options":{"multi":"triples","play_after_draw":false,"play_on":false,"packs":"auto","catch_penalty":5,"open_cards":false,"first_card_saves":false,"wild_overs":false,"reverse_card":"none","hand_size":"auto"},"seed":"ec903eb8d13710d7b14c1966162bd3b54c0a29d3d0e3f8c881160cabe56b11a0","series_to":0,"opener":1,"scores":[],"time_capped":false,"hand_number":1,"dealt_to":2,"hands":["OA 8L 9H 8H KB",""],"pile":"10A","stock":"KA 7L 10B UL AL UB KL AB 9A 10H OB 8B KH UA 7A AH AA 8A 7B 10L 9L 9B 7H OL UH OH","places":[1,2],"misses":[0,0],"turn":null,"direction":1,"pending":"","extra_turns":0,"drawn":null,"secret_draw":null,"exposed":[],"called":[],"resigned":[1],"turn_moves":0,"idle_moves":0,"reshuffles":0,"log":"n:1:10A;q:1;","rules_revision":2}',2,2,1,'2027-03-01 17:11:22.642858','2027-03-01 17:11:24.642857','2027-03-01 17:11:22.642858',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(11,'ranked','finished','played_out',0,NULL,NULL,0,NULL,NULL,'hungarian','{}',1,60.0,NULL,1,1,'{"format":1,"variant":"hungarian","options":{"multi":"triples","play_after_draw":false,"play_on":false,"packs":"auto","catch_penalty":5,"open_cards":false,"first_card_saves":false,"wild_overs":false,"reverse_card":"none","hand_size":"auto"},"seed":"0","series_to":0,"opener":0,"scores":[],"time_capped":false,"hand_number":1,"dealt_to":2,"hands":["","10L KL"],"pile":"8H 9H","stock":"","places":[1,2],"misses":[0,0],"turn":null,"direction":1,"pending":"","extra_turns":0,"drawn":null,"secret_draw":null,"exposed":[],"called":[],"resigned":[],"turn_moves":1,"idle_moves":0,"reshuffles":0,"log":"p:0:9H::;o:0:1;","rules_revision":2}',3,3,1,'2027-03-01 17:56:30.178572','2027-03-01 17:56:30.250000','2027-03-01 17:56:30.250000',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(12,'tournament','playing',NULL,0,2,NULL,0,NULL,NULL,'hungarian','{}',1,30.0,600.0,1,1,'{"format":1,"variant":"hungarian","options":{"multi":"triples","play_after_draw":false,"play_on":false,"packs":"auto","catch_penalty":5,"open_cards":false,"first_card_saves":false,"wild_overs":false,"reverse_card":"none","hand_size":"auto"},"seed":"ca974053ebea21b4e833d7deccbc1f10ccc5e9304fc1c1ea4f6248912e96c138","series_to":0,"opener":1,"scores":[],"time_capped":false,"hand_number":1,"dealt_to":2,"hands":["UB AH 9L OB AB","8L AL 8H OH 7A"],"pile":"KH","stock":"10B OL UA AA 9A 7L 10L UL 8B KA KL 10H 7H OA 9B UH KB 8A 7B 9H 10A","places":[null,null],"misses":[0,0],"turn":1,"direction":1,"pending":"","extra_turns":0,"drawn":null,"secret_draw":null,"exposed":[],"called":[],"resigned":[],"turn_moves":0,"idle_moves":0,"reshuffles":0,"log":"n:1:KH;","rules_revision":2}',3,1,0,'2027-03-01 17:59:30.000001',NULL,'2027-03-01 17:59:30.000001','2027-03-01 18:00:00.035715',NULL,'2027-03-01 18:09:30.035715','2027-03-01 18:00:00.035715',NULL);
INSERT INTO "matches" VALUES(13,'tournament','playing',NULL,0,1,NULL,0,NULL,NULL,'hungarian','{}',1,30.0,600.0,1,1,'{"format":1,"variant":"hungarian","options":{"multi":"triples","play_after_draw":false,"play_on":false,"packs":"auto","catch_penalty":5,"open_cards":false,"first_card_saves":false,"wild_overs":false,"reverse_card":"none","hand_size":"auto"},"seed":"f7ee153d6c05a8cdd2b7b0f733837a247d2b9dcdc163018b4422ae72c3ed5917","series_to":0,"opener":0,"scores":[],"time_capped":false,"hand_number":1,"dealt_to":2,"hands":["OB 7H UA 7A UH","AB 8L 10L OL UB"],"pile":"KB","stock":"9H KA 9A 10B AL 8H 7L 9L KH AA OA 10A OH 10H 8A 7B UL AH KL 8B 9B","places":[null,null],"misses":[0,0],"turn":0,"direction":1,"pending":"","extra_turns":0,"drawn":null,"secret_draw":null,"exposed":[],"called":[],"resigned":[],"turn_moves":0,"idle_moves":0,"reshuffles":0,"log":"n:1:KB;","rules_revision":2}',3,1,0,'2027-03-01 17:59:30.000001',NULL,'2027-03-01 17:59:30.000001','2027-03-01 18:00:00.071429',NULL,'2027-03-01 18:09:30.071429','2027-03-01 18:00:00.071429',NULL);
INSERT INTO "matches" VALUES(14,'tournament','playing',NULL,0,1,NULL,0,NULL,NULL,'hungarian','{}',1,30.0,600.0,1,1,'{"format":1,"variant":"hungarian","options":{"multi":"triples","play_after_draw":false,"play_on":false,"packs":"auto","catch_penalty":5,"open_cards":false,"first_card_saves":false,"wild_overs":false,"reverse_card":"none","hand_size":"auto"},"seed":"d11898149ec443fe2219ef5160b805e0d66508828e117bff8b32ceee02e6417d","series_to":0,"opener":1,"scores":[],"time_capped":false,"hand_number":1,"dealt_to":2,"hands":["UH AA 8L 9L 7B","OA 9H UB KB 7H"],"pile":"10B","stock":"7L UA AL OB 9A 10A KL KA AB OH 8B 8H AH 7A 10H 8A OL KH 9B 10L UL","places":[null,null],"misses":[0,0],"turn":1,"direction":1,"pending":"","extra_turns":0,"drawn":null,"secret_draw":null,"exposed":[],"called":[],"resigned":[],"turn_moves":0,"idle_moves":0,"reshuffles":0,"log":"n:1:10B;","rules_revision":2}',3,1,0,'2027-03-01 17:59:30.000001',NULL,'2027-03-01 17:59:30.000001','2027-03-01 18:00:00.107144',NULL,'2027-03-01 18:09:30.107144','2027-03-01 18:00:00.107144',NULL);
INSERT INTO "matches" VALUES(15,'group','playing',NULL,0,1,NULL,1,'1/0',7,'hungarian','{}',1,60.0,NULL,1,1,'{"format":1,"variant":"hungarian","options":{"multi":"triples","play_after_draw":false,"play_on":false,"packs":"auto","catch_penalty":5,"open_cards":false,"first_card_saves":false,"wild_overs":false,"reverse_card":"none","hand_size":"auto"},"seed":"1137eb1beb9d2b4db7d91f8d03eb844a7d35e1b44998f31f6a16258c3a232f55","series_to":0,"opener":1,"scores":[],"time_capped":false,"hand_number":1,"dealt_to":2,"hands":["9A 9B 7L OL AB","9H 9L UA UH AH"],"pile":"8H","stock":"OB OA 8B 8L KA 7A 10H 7H AA AL UL 10A 7B KL OH UB KH 10L KB 8A 10B","places":[null,null],"misses":[0,0],"turn":1,"direction":1,"pending":"","extra_turns":0,"drawn":null,"secret_draw":null,"exposed":[],"called":[],"resigned":[],"turn_moves":0,"idle_moves":0,"reshuffles":0,"log":"n:1:8H;","rules_revision":2}',3,1,0,'2027-03-01 17:59:36.000000',NULL,'2027-03-01 17:59:36.000000','2027-03-01 18:00:36.000000','2027-03-01 17:59:56.000000',NULL,'2027-03-01 17:59:56.000000',NULL);
INSERT INTO "matches" VALUES(16,'solo','playing',NULL,0,NULL,NULL,0,NULL,NULL,'hungarian','{}',1,86400.0,NULL,1,1,'{"format":1,"variant":"hungarian","options":{"multi":"triples","play_after_draw":false,"play_on":false,"packs":"auto","catch_penalty":5,"open_cards":false,"first_card_saves":false,"wild_overs":false,"reverse_card":"none","hand_size":"auto"},"seed":"6ee680d0fb8e18ecc106508a5c090534721fbef64741a7cc925f6a9aa745178c","series_to":0,"opener":1,"scores":[],"time_capped":false,"hand_number":1,"dealt_to":2,"hands":["10H 10A UH 9B 8L","UL 8H AL OA 9L 7L"],"pile":"10B","stock":"OL 10L KL 7A AB UA OB KA 7H 9H KB 8B 9A KH AA 7B UB 8A OH AH","places":[null,null],"misses":[0,0],"turn":0,"direction":1,"pending":"","extra_turns":0,"drawn":null,"secret_draw":null,"exposed":[],"called":[],"resigned":[],"turn_moves":1,"idle_moves":0,"reshuffles":0,"log":"n:1:10B;d:1:1:10B:;","rules_revision":2}',2,2,1,'2027-03-01 17:59:36.000000',NULL,'2027-03-01 17:59:37.500001','2027-03-02 17:59:37.500001','2027-03-02 01:59:37.500001',NULL,'2027-03-02 01:59:37.500001',NULL);
INSERT INTO "matches" VALUES(17,'group','lobby',NULL,0,2,NULL,1,'2/0',11,'hungarian','{}',1,60.0,NULL,1,1,NULL,1,0,0,'2027-03-01 17:59:36.000000',NULL,NULL,'2027-03-01 18:14:36.000000',NULL,NULL,'2027-03-01 18:14:36.000000',NULL);
CREATE TABLE moves (
	match_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	game_number INTEGER NOT NULL, 
	seat INTEGER, 
	move VARCHAR, 
	cause VARCHAR(32) NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_moves PRIMARY KEY (match_id, number), 
	CONSTRAINT fk_moves_match_id FOREIGN KEY(match_id) REFERENCES matches (id)
);
INSERT INTO "moves" VALUES(1,1,1,0,'play 7H','player','2027-02-26 18:00:00.000000');
INSERT INTO "moves" VALUES(1,2,1,1,'play 7B','player','2027-02-26 18:00:00.000000');
INSERT INTO "moves" VALUES(1,3,1,0,'play 7A','player','2027-02-26 18:00:00.000000');
INSERT INTO "moves" VALUES(1,4,1,1,'draw','player','2027-02-26 18:00:00.000000');
INSERT INTO "moves" VALUES(1,5,1,0,'play 9A','player','2027-02-26 18:00:00.000000');
INSERT INTO "moves" VALUES(1,6,1,1,'play 8A','player','2027-02-26 18:00:00.000000');
INSERT INTO "moves" VALUES(1,7,1,0,'draw','player','2027-02-26 18:00:00.000000');
INSERT INTO "moves" VALUES(1,8,1,1,'play 8B','player','2027-02-26 18:00:00.000000');
INSERT INTO "moves" VALUES(1,9,1,0,'play 9B','player','2027-02-26 18:00:00.000000');
INSERT INTO "moves" VALUES(1,10,1,1,'play 9L','player','2027-02-26 18:00:00.000000');
INSERT INTO "moves" VALUES(1,11,1,0,'play 10L','player','2027-02-26 18:00:00.000000');
INSERT INTO "moves" VALUES(1,12,1,1,'draw','player','2027-02-26 18:00:00.000000');
INSERT INTO "moves" VALUES(1,13,1,0,'play AL','player','2027-02-26 18:00:00.000000');
INSERT INTO "moves" VALUES(2,1,1,1,'resign','player','2027-02-26 18:00:15.107143');
INSERT INTO "moves" VALUES(3,1,1,1,'resign','player','2027-02-26 18:00:30.285714');
INSERT INTO "moves" VALUES(4,1,1,1,'resign','player','2027-02-26 18:00:45.464286');
INSERT INTO "moves" VALUES(5,1,1,1,'resign','player','2027-02-26 18:01:00.642857');
INSERT INTO "moves" VALUES(6,1,1,3,'resign','player','2027-02-26 18:04:17.750000');
INSERT INTO "moves" VALUES(6,2,1,2,'resign','player','2027-02-26 18:04:17.750000');
INSERT INTO "moves" VALUES(6,3,1,1,'resign','player','2027-02-26 18:04:17.750000');
INSERT INTO "moves" VALUES(7,1,1,0,'play 9H','player','2027-02-26 18:05:24.250000');
INSERT INTO "moves" VALUES(8,1,1,3,'resign','player','2027-03-01 17:03:08.000000');
INSERT INTO "moves" VALUES(8,2,1,2,'resign','player','2027-03-01 17:03:08.000000');
INSERT INTO "moves" VALUES(8,3,1,0,'resign','player','2027-03-01 17:03:08.000000');
INSERT INTO "moves" VALUES(9,1,1,3,'resign','player','2027-03-01 17:07:16.321428');
INSERT INTO "moves" VALUES(9,2,1,2,'resign','player','2027-03-01 17:07:16.321428');
INSERT INTO "moves" VALUES(9,3,1,0,'resign','player','2027-03-01 17:07:16.321428');
INSERT INTO "moves" VALUES(10,1,1,1,'resign','player','2027-03-01 17:11:24.642857');
INSERT INTO "moves" VALUES(11,1,1,0,'play 9H','player','2027-03-01 17:56:30.250000');
INSERT INTO "moves" VALUES(16,1,1,1,'draw','computer','2027-03-01 17:59:37.500001');
CREATE TABLE next_seats (
	id INTEGER NOT NULL, 
	match_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	CONSTRAINT pk_next_seats PRIMARY KEY (id), 
	CONSTRAINT fk_next_seats_match_id FOREIGN KEY(match_id) REFERENCES matches (id), 
	CONSTRAINT fk_next_seats_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "next_seats" VALUES(1,15,9);
CREATE TABLE no_rematches (
	player_id INTEGER NOT NULL, 
	CONSTRAINT pk_no_rematches PRIMARY KEY (player_id), 
	CONSTRAINT fk_no_rematches_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
CREATE TABLE notices (
	id INTEGER NOT NULL, 
	kind VARCHAR NOT NULL, 
	facts VARCHAR NOT NULL, 
	player_id INTEGER, 
	group_id INTEGER, 
	thread_id INTEGER, 
	CONSTRAINT pk_notices PRIMARY KEY (id), 
	CONSTRAINT fk_notices_group_id FOREIGN KEY(group_id) REFERENCES groups (id), 
	CONSTRAINT fk_notices_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
CREATE TABLE placings (
	sequence INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	ladder VARCHAR, 
	variant VARCHAR NOT NULL, 
	place INTEGER NOT NULL, 
	scored_against INTEGER NOT NULL, 
	rating_before FLOAT, 
	rating_after FLOAT, 
	CONSTRAINT pk_placings PRIMARY KEY (sequence, seat), 
	CONSTRAINT fk_placings_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_placings_sequence FOREIGN KEY(sequence) REFERENCES results (sequence)
);
INSERT INTO "placings" VALUES(1,0,2,'group/1','hungarian',1,2,1500.0,1520.0);
INSERT INTO "placings" VALUES(1,1,3,'group/1','hungarian',2,1,1500.0,1480.0);
INSERT INTO "placings" VALUES(2,0,1,'group/1','hungarian',1,2,1500.0,1520.0);
INSERT INTO "placings" VALUES(2,1,4,'group/1','hungarian',2,1,1500.0,1480.0);
INSERT INTO "placings" VALUES(3,0,1,'group/1','hungarian',1,2,1520.0,1.53930796555755978255e+03);
INSERT INTO "placings" VALUES(3,1,4,'group/1','hungarian',2,1,1480.0,1.46069203444244021744e+03);
INSERT INTO "placings" VALUES(4,0,1,'group/1','hungarian',1,2,1.53930796555755978255e+03,1.55795135865416864364e+03);
INSERT INTO "placings" VALUES(4,1,4,'group/1','hungarian',2,1,1.46069203444244021744e+03,1.44204864134583135635e+03);
INSERT INTO "placings" VALUES(5,0,1,'group/1','hungarian',1,2,1.55795135865416864364e+03,1.57595719497574850717e+03);
INSERT INTO "placings" VALUES(5,1,4,'group/1','hungarian',2,1,1.44204864134583135635e+03,1.42404280502425149282e+03);
INSERT INTO "placings" VALUES(6,0,1,'group/1','hungarian',1,14,1.57595719497574850717e+03,1.60310895079094461838e+03);
INSERT INTO "placings" VALUES(6,1,2,'group/1','hungarian',2,13,1520.0,1.52936875903225904952e+03);
INSERT INTO "placings" VALUES(6,2,3,'group/1','hungarian',3,11,1480.0,1.47063124096774095047e+03);
INSERT INTO "placings" VALUES(6,3,4,'group/1','hungarian',4,7,1.42404280502425149282e+03,1.39689104920905538161e+03);
INSERT INTO "placings" VALUES(7,0,1,'global/hungarian','hungarian',1,2,1500.0,1520.0);
INSERT INTO "placings" VALUES(7,1,20,'global/hungarian','hungarian',2,1,1500.0,1480.0);
INSERT INTO "placings" VALUES(8,0,1,'group/1','hungarian',2,14,1.60310895079094461838e+03,1.60994401288280141676e+03);
INSERT INTO "placings" VALUES(8,1,2,'group/1','hungarian',1,13,1.52936875903225904952e+03,1.55817620125363259829e+03);
INSERT INTO "placings" VALUES(8,2,3,'group/1','hungarian',3,11,1.47063124096774095047e+03,1.46158379874636739259e+03);
INSERT INTO "placings" VALUES(8,3,4,'group/1','hungarian',4,7,1.39689104920905538161e+03,1.37065598711719849236e+03);
INSERT INTO "placings" VALUES(9,0,1,'group/1','hungarian',2,14,1.60994401288280141676e+03,1.61655625504424847347e+03);
INSERT INTO "placings" VALUES(9,1,2,'group/1','hungarian',1,13,1.55817620125363259829e+03,1.5860033504842149341e+03);
INSERT INTO "placings" VALUES(9,2,3,'group/1','hungarian',3,11,1.46158379874636739259e+03,1.45284800098205869292e+03);
INSERT INTO "placings" VALUES(9,3,4,'group/1','hungarian',4,7,1.37065598711719849236e+03,1.34530233679537695936e+03);
INSERT INTO "placings" VALUES(10,0,3,'group/1','hungarian',1,2,1.45284800098205869292e+03,1.47086044754021213519e+03);
INSERT INTO "placings" VALUES(10,1,4,'group/1','hungarian',2,1,1.34530233679537695936e+03,1.32762208699751727176e+03);
INSERT INTO "placings" VALUES(11,0,18,'global/hungarian','hungarian',1,2,1500.0,1520.0);
INSERT INTO "placings" VALUES(11,1,19,'global/hungarian','hungarian',2,1,1500.0,1480.0);
CREATE TABLE players (
	id INTEGER NOT NULL, 
	telegram_id BIGINT, 
	name VARCHAR, 
	username VARCHAR, 
	telegram_language VARCHAR, 
	chosen_language VARCHAR, 
	prefers_private BOOLEAN NOT NULL, 
	reachable BOOLEAN NOT NULL, 
	banned BOOLEAN NOT NULL, 
	CONSTRAINT pk_players PRIMARY KEY (id), 
	CONSTRAINT uq_players_telegram_id UNIQUE (telegram_id)
);
INSERT INTO "players" VALUES(1,5000000001,'Anna',NULL,'en',NULL,1,1,0);
INSERT INTO "players" VALUES(2,5000000002,'Béla',NULL,'en',NULL,1,1,0);
INSERT INTO "players" VALUES(3,5000000003,'Cili',NULL,'en',NULL,1,1,0);
INSERT INTO "players" VALUES(4,5000000004,'Dani',NULL,'en',NULL,1,1,0);
INSERT INTO "players" VALUES(5,5000000005,'Emil',NULL,'en',NULL,0,1,0);
INSERT INTO "players" VALUES(6,5000000006,'Flóra',NULL,'en',NULL,0,1,0);
INSERT INTO "players" VALUES(7,5000000007,'Gabi',NULL,'en',NULL,0,1,0);
INSERT INTO "players" VALUES(8,5000000008,'Hanna',NULL,'en',NULL,0,1,0);
INSERT INTO "players" VALUES(9,5000000009,'Imre',NULL,'en',NULL,0,1,0);
INSERT INTO "players" VALUES(10,5000000010,'Juli',NULL,'en',NULL,0,1,0);
INSERT INTO "players" VALUES(11,5000000011,'Kata',NULL,'en',NULL,0,1,0);
INSERT INTO "players" VALUES(12,5000000012,'Laci',NULL,'en',NULL,0,1,0);
INSERT INTO "players" VALUES(13,5000000013,'Player 13',NULL,'en',NULL,0,1,0);
INSERT INTO "players" VALUES(14,5000000014,'Player 14',NULL,'en',NULL,0,1,0);
INSERT INTO "players" VALUES(15,5000000015,'Player 15',NULL,'en',NULL,0,1,0);
INSERT INTO "players" VALUES(16,5000000016,'Player 16',NULL,'en',NULL,0,1,0);
INSERT INTO "players" VALUES(17,5000000017,'Player 17',NULL,'en',NULL,0,1,0);
INSERT INTO "players" VALUES(18,5000000018,'Player 18',NULL,'en',NULL,0,1,0);
INSERT INTO "players" VALUES(19,5000000019,'Player 19',NULL,'en',NULL,0,1,0);
INSERT INTO "players" VALUES(20,NULL,NULL,NULL,NULL,NULL,0,0,0);
CREATE TABLE posts (
	"key" VARCHAR NOT NULL, 
	chat_id BIGINT NOT NULL, 
	message_id BIGINT NOT NULL, 
	has_photo BOOLEAN NOT NULL, 
	viewer_id BIGINT, 
	CONSTRAINT pk_posts PRIMARY KEY ("key")
);
INSERT INTO "posts" VALUES('tournament/5/standings',-1002000000020,44,0,NULL);
INSERT INTO "posts" VALUES('tournament/6/standings',-1002000000021,4,0,NULL);
INSERT INTO "posts" VALUES('panel/12/5',5000000005,3,1,NULL);
INSERT INTO "posts" VALUES('panel/13/3',5000000003,18,1,NULL);
INSERT INTO "posts" VALUES('panel/14/2',5000000002,15,1,NULL);
INSERT INTO "posts" VALUES('proposal/1/18',5000000018,8,0,NULL);
INSERT INTO "posts" VALUES('proposal/1/19',5000000019,8,0,NULL);
INSERT INTO "posts" VALUES('hand/15/8',-1002000000020,124,0,5000000008);
INSERT INTO "posts" VALUES('board/15',-1002000000020,46,1,NULL);
INSERT INTO "posts" VALUES('hand/15/7',-1002000000020,126,0,5000000007);
INSERT INTO "posts" VALUES('challenge/1',-1002000000021,7,0,NULL);
INSERT INTO "posts" VALUES('board/17',-1002000000021,9,0,NULL);
INSERT INTO "posts" VALUES('queue/15',5000000015,4,0,NULL);
INSERT INTO "posts" VALUES('queue/16',5000000016,5,0,NULL);
INSERT INTO "posts" VALUES('queue/17',5000000017,5,0,NULL);
INSERT INTO "posts" VALUES('panel/16/10',5000000010,7,1,NULL);
INSERT INTO "posts" VALUES('panel/12/6',5000000006,4,1,NULL);
INSERT INTO "posts" VALUES('panel/13/1',5000000001,33,1,NULL);
INSERT INTO "posts" VALUES('panel/14/4',5000000004,31,1,NULL);
CREATE TABLE proposal_parties (
	proposal_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	has_accepted BOOLEAN NOT NULL, 
	CONSTRAINT pk_proposal_parties PRIMARY KEY (proposal_id, player_id), 
	CONSTRAINT fk_proposal_parties_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_proposal_parties_proposal_id FOREIGN KEY(proposal_id) REFERENCES proposals (id)
);
INSERT INTO "proposal_parties" VALUES(1,18,1);
INSERT INTO "proposal_parties" VALUES(1,19,0);
CREATE TABLE proposals (
	id INTEGER NOT NULL, 
	kind VARCHAR(32) NOT NULL, 
	variant VARCHAR NOT NULL, 
	best_of INTEGER NOT NULL, 
	turn_seconds FLOAT NOT NULL, 
	rematch_of INTEGER, 
	link_id INTEGER, 
	expires_at DATETIME, 
	answer VARCHAR(32), 
	CONSTRAINT pk_proposals PRIMARY KEY (id), 
	CONSTRAINT fk_proposals_link_id FOREIGN KEY(link_id) REFERENCES challenge_links (id), 
	CONSTRAINT fk_proposals_rematch_of FOREIGN KEY(rematch_of) REFERENCES matches (id), 
	CONSTRAINT uq_proposals_rematch_of UNIQUE (rematch_of)
);
INSERT INTO "proposals" VALUES(1,'ranked','hungarian',1,60.0,11,NULL,'2027-03-01 18:02:36.000000',NULL);
CREATE TABLE puzzle_attempts (
	player_id INTEGER NOT NULL, 
	puzzle_id INTEGER NOT NULL, 
	line VARCHAR NOT NULL, 
	picked VARCHAR NOT NULL, 
	step INTEGER NOT NULL, 
	solved BOOLEAN, 
	finished_at DATETIME, 
	counts BOOLEAN NOT NULL, 
	CONSTRAINT pk_puzzle_attempts PRIMARY KEY (player_id, puzzle_id), 
	CONSTRAINT fk_puzzle_attempts_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_puzzle_attempts_puzzle_id FOREIGN KEY(puzzle_id) REFERENCES puzzles (id)
);
CREATE TABLE puzzle_secret (
	id INTEGER NOT NULL, 
	secret VARCHAR NOT NULL, 
	CONSTRAINT pk_puzzle_secret PRIMARY KEY (id)
);
CREATE TABLE puzzles (
	id INTEGER NOT NULL, 
	day DATE NOT NULL, 
	variant VARCHAR NOT NULL, 
	content VARCHAR NOT NULL, 
	CONSTRAINT pk_puzzles PRIMARY KEY (id), 
	CONSTRAINT uq_puzzles_day_variant UNIQUE (day, variant)
);
CREATE TABLE rating_bands (
	ladder VARCHAR NOT NULL, 
	listed BOOLEAN NOT NULL, 
	band INTEGER NOT NULL, 
	players INTEGER NOT NULL, 
	CONSTRAINT pk_rating_bands PRIMARY KEY (ladder, listed, band)
);
INSERT INTO "rating_bands" VALUES('group/1',1,380,0);
INSERT INTO "rating_bands" VALUES('group/1',1,370,0);
INSERT INTO "rating_bands" VALUES('group/1',1,384,0);
INSERT INTO "rating_bands" VALUES('group/1',1,365,0);
INSERT INTO "rating_bands" VALUES('group/1',1,360,0);
INSERT INTO "rating_bands" VALUES('group/1',1,389,0);
INSERT INTO "rating_bands" VALUES('group/1',1,356,0);
INSERT INTO "rating_bands" VALUES('group/1',1,393,0);
INSERT INTO "rating_bands" VALUES('group/1',1,349,0);
INSERT INTO "rating_bands" VALUES('group/1',1,400,0);
INSERT INTO "rating_bands" VALUES('group/1',1,367,1);
INSERT INTO "rating_bands" VALUES('group/1',1,382,0);
INSERT INTO "rating_bands" VALUES('global/hungarian',0,380,2);
INSERT INTO "rating_bands" VALUES('global/hungarian',0,370,1);
INSERT INTO "rating_bands" VALUES('group/1',1,342,0);
INSERT INTO "rating_bands" VALUES('group/1',1,402,0);
INSERT INTO "rating_bands" VALUES('group/1',1,336,0);
INSERT INTO "rating_bands" VALUES('group/1',1,396,1);
INSERT INTO "rating_bands" VALUES('group/1',1,363,0);
INSERT INTO "rating_bands" VALUES('group/1',1,404,1);
INSERT INTO "rating_bands" VALUES('group/1',1,331,1);
CREATE TABLE ratings (
	ladder VARCHAR NOT NULL, 
	player_id INTEGER NOT NULL, 
	rating FLOAT NOT NULL, 
	peak FLOAT NOT NULL, 
	games INTEGER NOT NULL, 
	played_at DATETIME NOT NULL, 
	first_opponents VARCHAR NOT NULL, 
	listed BOOLEAN NOT NULL, band INTEGER, 
	CONSTRAINT pk_ratings PRIMARY KEY (ladder, player_id), 
	CONSTRAINT fk_ratings_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "ratings" VALUES('group/1',2,1.5860033504842149341e+03,1.5860033504842149341e+03,4,'2027-03-01 17:07:16.321428','3 1 4',1,396);
INSERT INTO "ratings" VALUES('group/1',3,1.47086044754021213519e+03,1500.0,5,'2027-03-01 17:11:24.642857','2 1 4',1,367);
INSERT INTO "ratings" VALUES('group/1',1,1.61655625504424847347e+03,1.61655625504424847347e+03,7,'2027-03-01 17:07:16.321428','4 2 3',1,404);
INSERT INTO "ratings" VALUES('group/1',4,1.32762208699751727176e+03,1500.0,8,'2027-03-01 17:11:24.642857','1 2 3',1,331);
INSERT INTO "ratings" VALUES('global/hungarian',1,1520.0,1520.0,1,'2027-02-26 18:05:24.250000','20',0,380);
INSERT INTO "ratings" VALUES('global/hungarian',20,1480.0,1500.0,1,'2027-02-26 18:05:24.250000','1',0,NULL);
INSERT INTO "ratings" VALUES('global/hungarian',18,1520.0,1520.0,1,'2027-03-01 17:56:30.250000','19',0,380);
INSERT INTO "ratings" VALUES('global/hungarian',19,1480.0,1500.0,1,'2027-03-01 17:56:30.250000','18',0,370);
CREATE TABLE results (
	sequence INTEGER NOT NULL, 
	match_id INTEGER NOT NULL, 
	kind VARCHAR(32) NOT NULL, 
	group_id INTEGER, 
	variant VARCHAR NOT NULL, 
	ending VARCHAR(32) NOT NULL, 
	ended_at DATETIME NOT NULL, 
	seats INTEGER NOT NULL, 
	ladder VARCHAR, 
	rated_seats INTEGER NOT NULL, 
	voided BOOLEAN NOT NULL, exclusions VARCHAR DEFAULT '[]' NOT NULL, computer_rating INTEGER, computer_place INTEGER, 
	CONSTRAINT pk_results PRIMARY KEY (sequence), 
	CONSTRAINT fk_results_group_id FOREIGN KEY(group_id) REFERENCES groups (id), 
	CONSTRAINT fk_results_match_id FOREIGN KEY(match_id) REFERENCES matches (id), 
	CONSTRAINT uq_results_match_id UNIQUE (match_id)
);
INSERT INTO "results" VALUES(1,1,'group',1,'hungarian','played_out','2027-02-26 18:00:00.000000',2,'group/1',2,0,'[]',NULL,NULL);
INSERT INTO "results" VALUES(2,2,'group',1,'hungarian','walkover','2027-02-26 18:00:15.107143',2,'group/1',2,0,'[]',NULL,NULL);
INSERT INTO "results" VALUES(3,3,'group',1,'hungarian','walkover','2027-02-26 18:00:30.285714',2,'group/1',2,0,'[]',NULL,NULL);
INSERT INTO "results" VALUES(4,4,'group',1,'hungarian','walkover','2027-02-26 18:00:45.464286',2,'group/1',2,0,'[]',NULL,NULL);
INSERT INTO "results" VALUES(5,5,'group',1,'hungarian','walkover','2027-02-26 18:01:00.642857',2,'group/1',2,0,'[]',NULL,NULL);
INSERT INTO "results" VALUES(6,6,'tournament',1,'hungarian','walkover','2027-02-26 18:04:17.750000',4,'group/1',4,0,'[]',NULL,NULL);
INSERT INTO "results" VALUES(7,7,'ranked',NULL,'hungarian','played_out','2027-02-26 18:05:24.250000',2,'global/hungarian',2,0,'[]',NULL,NULL);
INSERT INTO "results" VALUES(8,8,'tournament',1,'hungarian','walkover','2027-03-01 17:03:08.000000',4,'group/1',4,0,'[]',NULL,NULL);
INSERT INTO "results" VALUES(9,9,'tournament',1,'hungarian','walkover','2027-03-01 17:07:16.321428',4,'group/1',4,0,'[]',NULL,NULL);
INSERT INTO "results" VALUES(10,10,'tournament',1,'hungarian','walkover','2027-03-01 17:11:24.642857',2,'group/1',2,0,'[]',NULL,NULL);
INSERT INTO "results" VALUES(11,11,'ranked',NULL,'hungarian','played_out','2027-03-01 17:56:30.250000',2,'global/hungarian',2,0,'[]',NULL,NULL);
CREATE TABLE season_bonuses (
	tournament_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	season_id INTEGER NOT NULL, 
	points INTEGER NOT NULL, 
	CONSTRAINT pk_season_bonuses PRIMARY KEY (tournament_id, player_id), 
	CONSTRAINT fk_season_bonuses_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_season_bonuses_season_id FOREIGN KEY(season_id) REFERENCES seasons (id), 
	CONSTRAINT fk_season_bonuses_tournament_id FOREIGN KEY(tournament_id) REFERENCES tournaments (id)
);
INSERT INTO "season_bonuses" VALUES(1,1,1,10);
INSERT INTO "season_bonuses" VALUES(1,2,1,6);
INSERT INTO "season_bonuses" VALUES(1,3,1,3);
INSERT INTO "season_bonuses" VALUES(2,2,2,10);
INSERT INTO "season_bonuses" VALUES(2,1,2,6);
INSERT INTO "season_bonuses" VALUES(2,3,2,3);
INSERT INTO "season_bonuses" VALUES(3,2,2,10);
INSERT INTO "season_bonuses" VALUES(3,1,2,6);
INSERT INTO "season_bonuses" VALUES(3,3,2,3);
CREATE TABLE season_games (
	sequence INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	season_id INTEGER NOT NULL, 
	day DATE NOT NULL, 
	worth INTEGER NOT NULL, 
	CONSTRAINT pk_season_games PRIMARY KEY (sequence, player_id), 
	CONSTRAINT fk_season_games_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_season_games_season_id FOREIGN KEY(season_id) REFERENCES seasons (id), 
	CONSTRAINT fk_season_games_sequence FOREIGN KEY(sequence) REFERENCES results (sequence)
);
INSERT INTO "season_games" VALUES(1,2,1,'2027-02-26',2);
INSERT INTO "season_games" VALUES(1,3,1,'2027-02-26',1);
INSERT INTO "season_games" VALUES(2,1,1,'2027-02-26',0);
INSERT INTO "season_games" VALUES(2,4,1,'2027-02-26',0);
INSERT INTO "season_games" VALUES(3,1,1,'2027-02-26',0);
INSERT INTO "season_games" VALUES(3,4,1,'2027-02-26',0);
INSERT INTO "season_games" VALUES(4,1,1,'2027-02-26',0);
INSERT INTO "season_games" VALUES(4,4,1,'2027-02-26',0);
INSERT INTO "season_games" VALUES(5,1,1,'2027-02-26',0);
INSERT INTO "season_games" VALUES(5,4,1,'2027-02-26',0);
INSERT INTO "season_games" VALUES(6,1,1,'2027-02-26',0);
INSERT INTO "season_games" VALUES(6,2,1,'2027-02-26',0);
INSERT INTO "season_games" VALUES(6,3,1,'2027-02-26',0);
INSERT INTO "season_games" VALUES(6,4,1,'2027-02-26',0);
INSERT INTO "season_games" VALUES(8,1,2,'2027-03-01',0);
INSERT INTO "season_games" VALUES(8,2,2,'2027-03-01',0);
INSERT INTO "season_games" VALUES(8,3,2,'2027-03-01',0);
INSERT INTO "season_games" VALUES(8,4,2,'2027-03-01',0);
INSERT INTO "season_games" VALUES(9,1,2,'2027-03-01',0);
INSERT INTO "season_games" VALUES(9,2,2,'2027-03-01',0);
INSERT INTO "season_games" VALUES(9,3,2,'2027-03-01',0);
INSERT INTO "season_games" VALUES(9,4,2,'2027-03-01',0);
INSERT INTO "season_games" VALUES(10,3,2,'2027-03-01',0);
INSERT INTO "season_games" VALUES(10,4,2,'2027-03-01',0);
CREATE TABLE season_quiet_groups (
	group_id INTEGER NOT NULL, 
	CONSTRAINT pk_season_quiet_groups PRIMARY KEY (group_id), 
	CONSTRAINT fk_season_quiet_groups_group_id FOREIGN KEY(group_id) REFERENCES groups (id)
);
CREATE TABLE season_scores (
	season_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	points INTEGER NOT NULL, 
	games INTEGER NOT NULL, 
	CONSTRAINT pk_season_scores PRIMARY KEY (season_id, player_id), 
	CONSTRAINT fk_season_scores_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_season_scores_season_id FOREIGN KEY(season_id) REFERENCES seasons (id)
);
INSERT INTO "season_scores" VALUES(1,2,8,1);
INSERT INTO "season_scores" VALUES(1,3,4,1);
INSERT INTO "season_scores" VALUES(1,1,10,0);
INSERT INTO "season_scores" VALUES(2,2,20,0);
INSERT INTO "season_scores" VALUES(2,1,12,0);
INSERT INTO "season_scores" VALUES(2,3,6,0);
CREATE TABLE seasons (
	id INTEGER NOT NULL, 
	group_id INTEGER NOT NULL, 
	month DATE NOT NULL, 
	thread_id INTEGER, 
	closes_at DATETIME, 
	CONSTRAINT pk_seasons PRIMARY KEY (id), 
	CONSTRAINT fk_seasons_group_id FOREIGN KEY(group_id) REFERENCES groups (id), 
	CONSTRAINT uq_seasons_group_id_month UNIQUE (group_id, month)
);
INSERT INTO "seasons" VALUES(1,1,'2027-02-01',NULL,NULL);
INSERT INTO "seasons" VALUES(2,1,'2027-03-01',NULL,'2027-04-01 00:00:00.000000');
CREATE TABLE "seats" (
	id INTEGER NOT NULL, 
	match_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	player_id INTEGER, 
	level VARCHAR(32), 
	live BOOLEAN NOT NULL, 
	departure VARCHAR(32), 
	moves INTEGER NOT NULL, 
	timeouts INTEGER NOT NULL, 
	exposed_at DATETIME, 
	wins INTEGER NOT NULL, 
	place INTEGER, 
	announced BOOLEAN DEFAULT 0 NOT NULL, 
	rating INTEGER, 
	in_private BOOLEAN DEFAULT 0 NOT NULL, coaching VARCHAR, 
	CONSTRAINT pk_seats PRIMARY KEY (id), 
	CONSTRAINT fk_seats_match_id FOREIGN KEY(match_id) REFERENCES matches (id), 
	CONSTRAINT fk_seats_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "seats" VALUES(1,1,0,2,NULL,0,NULL,7,0,NULL,1,1,0,NULL,1,NULL);
INSERT INTO "seats" VALUES(2,1,1,3,NULL,0,NULL,6,0,NULL,0,2,0,NULL,1,NULL);
INSERT INTO "seats" VALUES(3,2,0,1,NULL,0,NULL,0,0,NULL,1,1,0,NULL,1,NULL);
INSERT INTO "seats" VALUES(4,2,1,4,NULL,0,'resigned',0,0,NULL,0,2,0,NULL,1,NULL);
INSERT INTO "seats" VALUES(5,3,0,1,NULL,0,NULL,0,0,NULL,1,1,0,NULL,1,NULL);
INSERT INTO "seats" VALUES(6,3,1,4,NULL,0,'resigned',0,0,NULL,0,2,0,NULL,1,NULL);
INSERT INTO "seats" VALUES(7,4,0,1,NULL,0,NULL,0,0,NULL,1,1,0,NULL,1,NULL);
INSERT INTO "seats" VALUES(8,4,1,4,NULL,0,'resigned',0,0,NULL,0,2,0,NULL,1,NULL);
INSERT INTO "seats" VALUES(9,5,0,1,NULL,0,NULL,0,0,NULL,1,1,0,NULL,1,NULL);
INSERT INTO "seats" VALUES(10,5,1,4,NULL,0,'resigned',0,0,NULL,0,2,0,NULL,1,NULL);
INSERT INTO "seats" VALUES(11,6,0,1,NULL,0,NULL,0,0,NULL,1,1,0,NULL,0,NULL);
INSERT INTO "seats" VALUES(12,6,1,2,NULL,0,'resigned',0,0,NULL,0,2,0,NULL,0,NULL);
INSERT INTO "seats" VALUES(13,6,2,3,NULL,0,'resigned',0,0,NULL,0,3,0,NULL,0,NULL);
INSERT INTO "seats" VALUES(14,6,3,4,NULL,0,'resigned',0,0,NULL,0,4,0,NULL,0,NULL);
INSERT INTO "seats" VALUES(15,7,0,1,NULL,0,NULL,1,0,NULL,1,1,0,1500,0,NULL);
INSERT INTO "seats" VALUES(16,7,1,20,NULL,0,NULL,0,0,NULL,0,2,0,1500,0,NULL);
INSERT INTO "seats" VALUES(17,8,0,1,NULL,0,'resigned',0,0,NULL,0,2,0,NULL,0,NULL);
INSERT INTO "seats" VALUES(18,8,1,2,NULL,0,NULL,0,0,NULL,1,1,0,NULL,0,NULL);
INSERT INTO "seats" VALUES(19,8,2,3,NULL,0,'resigned',0,0,NULL,0,3,0,NULL,0,NULL);
INSERT INTO "seats" VALUES(20,8,3,4,NULL,0,'resigned',0,0,NULL,0,4,0,NULL,0,NULL);
INSERT INTO "seats" VALUES(21,9,0,1,NULL,0,'resigned',0,0,NULL,0,2,0,NULL,0,NULL);
INSERT INTO "seats" VALUES(22,9,1,2,NULL,0,NULL,0,0,NULL,1,1,0,NULL,0,NULL);
INSERT INTO "seats" VALUES(23,9,2,3,NULL,0,'resigned',0,0,NULL,0,3,0,NULL,0,NULL);
INSERT INTO "seats" VALUES(24,9,3,4,NULL,0,'resigned',0,0,NULL,0,4,0,NULL,0,NULL);
INSERT INTO "seats" VALUES(25,10,0,3,NULL,0,NULL,0,0,NULL,1,1,0,NULL,0,NULL);
INSERT INTO "seats" VALUES(26,10,1,4,NULL,0,'resigned',0,0,NULL,0,2,0,NULL,0,NULL);
INSERT INTO "seats" VALUES(27,11,0,18,NULL,0,NULL,1,0,NULL,1,1,0,1500,0,NULL);
INSERT INTO "seats" VALUES(28,11,1,19,NULL,0,NULL,0,0,NULL,0,2,0,1500,0,NULL);
INSERT INTO "seats" VALUES(29,12,0,5,NULL,1,NULL,0,0,NULL,0,NULL,0,NULL,0,NULL);
INSERT INTO "seats" VALUES(30,12,1,6,NULL,1,NULL,0,0,NULL,0,NULL,0,NULL,0,NULL);
INSERT INTO "seats" VALUES(31,13,0,1,NULL,1,NULL,0,0,NULL,0,NULL,0,NULL,0,NULL);
INSERT INTO "seats" VALUES(32,13,1,3,NULL,1,NULL,0,0,NULL,0,NULL,0,NULL,0,NULL);
INSERT INTO "seats" VALUES(33,14,0,2,NULL,1,NULL,0,0,NULL,0,NULL,0,NULL,0,NULL);
INSERT INTO "seats" VALUES(34,14,1,4,NULL,1,NULL,0,0,NULL,0,NULL,0,NULL,0,NULL);
INSERT INTO "seats" VALUES(35,15,0,7,NULL,1,NULL,0,0,NULL,0,NULL,0,NULL,0,NULL);
INSERT INTO "seats" VALUES(36,15,1,8,NULL,1,NULL,0,0,NULL,0,NULL,0,NULL,0,NULL);
INSERT INTO "seats" VALUES(37,16,0,10,NULL,1,NULL,0,0,NULL,0,NULL,0,1500,0,NULL);
INSERT INTO "seats" VALUES(38,16,1,NULL,'medium',1,NULL,0,0,NULL,0,NULL,0,1500,0,NULL);
INSERT INTO "seats" VALUES(39,17,0,11,NULL,1,NULL,0,0,NULL,0,NULL,0,NULL,0,NULL);
CREATE TABLE seekers (
	player_id INTEGER NOT NULL, 
	variants VARCHAR NOT NULL, 
	sizes VARCHAR NOT NULL, 
	last_opponents VARCHAR NOT NULL, 
	wants_alerts BOOLEAN NOT NULL, 
	alerted_at DATETIME, 
	strikes INTEGER NOT NULL, 
	cooldown_until DATETIME, 
	CONSTRAINT pk_seekers PRIMARY KEY (player_id), 
	CONSTRAINT fk_seekers_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "seekers" VALUES(1,'hungarian','2','20',0,NULL,0,NULL);
INSERT INTO "seekers" VALUES(10,'hungarian','2','',0,NULL,0,NULL);
INSERT INTO "seekers" VALUES(15,'polish','2','',0,NULL,0,NULL);
INSERT INTO "seekers" VALUES(16,'hungarian','2','',0,NULL,0,NULL);
INSERT INTO "seekers" VALUES(17,'hungarian','2','',0,NULL,0,NULL);
INSERT INTO "seekers" VALUES(18,'hungarian','2','19',0,NULL,0,NULL);
INSERT INTO "seekers" VALUES(19,'hungarian','2','18',0,NULL,0,NULL);
CREATE TABLE sightings (
	player_id INTEGER NOT NULL, 
	group_id INTEGER NOT NULL, 
	seen_at DATETIME NOT NULL, 
	CONSTRAINT pk_sightings PRIMARY KEY (player_id, group_id), 
	CONSTRAINT fk_sightings_group_id FOREIGN KEY(group_id) REFERENCES groups (id), 
	CONSTRAINT fk_sightings_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "sightings" VALUES(2,1,'2027-03-01 17:00:06.000000');
INSERT INTO "sightings" VALUES(3,1,'2027-03-01 17:00:06.000000');
INSERT INTO "sightings" VALUES(1,1,'2027-03-01 17:00:06.000000');
INSERT INTO "sightings" VALUES(4,1,'2027-03-01 17:00:06.000000');
INSERT INTO "sightings" VALUES(5,2,'2027-03-01 17:56:30.000000');
INSERT INTO "sightings" VALUES(6,2,'2027-03-01 17:56:30.035714');
INSERT INTO "sightings" VALUES(7,1,'2027-03-01 17:59:36.000000');
INSERT INTO "sightings" VALUES(8,1,'2027-03-01 17:59:36.000000');
INSERT INTO "sightings" VALUES(9,1,'2027-03-01 17:59:36.000000');
INSERT INTO "sightings" VALUES(12,2,'2027-03-01 17:59:36.000000');
INSERT INTO "sightings" VALUES(11,2,'2027-03-01 17:59:36.000000');
CREATE TABLE tickets (
	player_id INTEGER NOT NULL, 
	joined_at DATETIME NOT NULL, 
	expires_at DATETIME NOT NULL, 
	announced BOOLEAN NOT NULL, 
	was_stood_up BOOLEAN NOT NULL, 
	offer INTEGER, 
	variant VARCHAR, 
	ready_by DATETIME, 
	is_ready BOOLEAN NOT NULL, 
	unrated_against INTEGER NOT NULL, busy VARCHAR(32), 
	CONSTRAINT pk_tickets PRIMARY KEY (player_id), 
	CONSTRAINT fk_tickets_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "tickets" VALUES(15,'2027-03-01 17:59:36.000000','2027-03-01 18:14:36.000000',1,0,NULL,NULL,NULL,0,0,NULL);
INSERT INTO "tickets" VALUES(16,'2027-03-01 17:59:36.035714','2027-03-01 18:14:36.035714',1,0,3,'hungarian','2027-03-01 18:00:36.071428',1,0,NULL);
INSERT INTO "tickets" VALUES(17,'2027-03-01 17:59:36.071428','2027-03-01 18:14:36.071428',0,0,3,'hungarian','2027-03-01 18:00:36.071428',0,0,NULL);
CREATE TABLE tournament_admins_only (
	group_id INTEGER NOT NULL, 
	CONSTRAINT pk_tournament_admins_only PRIMARY KEY (group_id), 
	CONSTRAINT fk_tournament_admins_only_group_id FOREIGN KEY(group_id) REFERENCES groups (id)
);
CREATE TABLE tournament_drafts (
	group_id INTEGER, 
	thread_id INTEGER, 
	system VARCHAR(32) NOT NULL, 
	variant VARCHAR NOT NULL, 
	options VARCHAR NOT NULL, 
	best_of INTEGER NOT NULL, 
	turn_seconds INTEGER NOT NULL, 
	cap_minutes INTEGER NOT NULL, 
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	owner_id INTEGER, 
	series_id INTEGER, 
	schedule VARCHAR, 
	time_zone VARCHAR, name VARCHAR, minutes INTEGER DEFAULT '30' NOT NULL, 
	CONSTRAINT fk_tournament_drafts_group_id FOREIGN KEY(group_id) REFERENCES groups (id), 
	CONSTRAINT fk_tournament_drafts_owner_id FOREIGN KEY(owner_id) REFERENCES players (id), 
	CONSTRAINT fk_tournament_drafts_series_id FOREIGN KEY(series_id) REFERENCES tournament_series (id)
);
CREATE TABLE tournament_entrants (
	id INTEGER NOT NULL, 
	tournament_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	ready BOOLEAN NOT NULL, 
	seed INTEGER NOT NULL, 
	withdrawn BOOLEAN NOT NULL, 
	CONSTRAINT pk_tournament_entrants PRIMARY KEY (id), 
	CONSTRAINT fk_tournament_entrants_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_tournament_entrants_tournament_id FOREIGN KEY(tournament_id) REFERENCES tournaments (id), 
	CONSTRAINT uq_tournament_entrants_tournament_id_player_id UNIQUE (tournament_id, player_id)
);
INSERT INTO "tournament_entrants" VALUES(1,1,1,1,1,0);
INSERT INTO "tournament_entrants" VALUES(2,1,2,1,2,0);
INSERT INTO "tournament_entrants" VALUES(3,1,3,1,3,0);
INSERT INTO "tournament_entrants" VALUES(4,1,4,1,4,0);
INSERT INTO "tournament_entrants" VALUES(5,2,2,1,2,0);
INSERT INTO "tournament_entrants" VALUES(6,2,1,1,1,0);
INSERT INTO "tournament_entrants" VALUES(7,2,3,1,3,0);
INSERT INTO "tournament_entrants" VALUES(8,2,4,1,4,0);
INSERT INTO "tournament_entrants" VALUES(9,3,2,1,2,0);
INSERT INTO "tournament_entrants" VALUES(10,3,1,1,1,0);
INSERT INTO "tournament_entrants" VALUES(11,3,3,1,3,0);
INSERT INTO "tournament_entrants" VALUES(12,3,4,1,4,0);
INSERT INTO "tournament_entrants" VALUES(13,4,3,1,1,0);
INSERT INTO "tournament_entrants" VALUES(14,4,4,1,2,0);
INSERT INTO "tournament_entrants" VALUES(15,5,1,1,1,0);
INSERT INTO "tournament_entrants" VALUES(16,5,2,1,2,0);
INSERT INTO "tournament_entrants" VALUES(17,5,3,1,3,0);
INSERT INTO "tournament_entrants" VALUES(18,5,4,1,4,0);
INSERT INTO "tournament_entrants" VALUES(19,6,5,1,1,0);
INSERT INTO "tournament_entrants" VALUES(20,6,6,1,2,0);
CREATE TABLE tournament_followers (
	player_id INTEGER NOT NULL, 
	CONSTRAINT pk_tournament_followers PRIMARY KEY (player_id), 
	CONSTRAINT fk_tournament_followers_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
CREATE TABLE tournament_pairings (
	tournament_id INTEGER NOT NULL, 
	round INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	seeds VARCHAR NOT NULL, 
	match_id INTEGER, 
	ranking VARCHAR, 
	CONSTRAINT pk_tournament_pairings PRIMARY KEY (tournament_id, round, number), 
	CONSTRAINT fk_tournament_pairings_match_id FOREIGN KEY(match_id) REFERENCES matches (id), 
	CONSTRAINT fk_tournament_pairings_tournament_id FOREIGN KEY(tournament_id) REFERENCES tournaments (id), 
	CONSTRAINT uq_tournament_pairings_match_id UNIQUE (match_id)
);
INSERT INTO "tournament_pairings" VALUES(1,1,0,'1 2 3 4',6,'1 2 3 4');
INSERT INTO "tournament_pairings" VALUES(2,1,0,'1 2 3 4',8,'2 1 3 4');
INSERT INTO "tournament_pairings" VALUES(3,1,0,'1 2 3 4',9,'2 1 3 4');
INSERT INTO "tournament_pairings" VALUES(4,1,0,'1 2',10,'1 2');
INSERT INTO "tournament_pairings" VALUES(5,1,0,'1 3',13,NULL);
INSERT INTO "tournament_pairings" VALUES(5,1,1,'2 4',14,NULL);
CREATE TABLE tournament_regulars (
	series_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	since DATETIME NOT NULL, 
	absences INTEGER NOT NULL, 
	CONSTRAINT pk_tournament_regulars PRIMARY KEY (series_id, player_id), 
	CONSTRAINT fk_tournament_regulars_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_tournament_regulars_series_id FOREIGN KEY(series_id) REFERENCES tournament_series (id)
);
CREATE TABLE tournament_series (
	group_id INTEGER, 
	thread_id INTEGER, 
	system VARCHAR(32) NOT NULL, 
	variant VARCHAR NOT NULL, 
	options VARCHAR NOT NULL, 
	best_of INTEGER NOT NULL, 
	turn_seconds INTEGER NOT NULL, 
	cap_minutes INTEGER NOT NULL, 
	id INTEGER NOT NULL, 
	schedule VARCHAR NOT NULL, 
	time_zone VARCHAR NOT NULL, 
	state VARCHAR(32) NOT NULL, name VARCHAR, too_few_in_a_row INTEGER DEFAULT '0' NOT NULL, minutes INTEGER DEFAULT '30' NOT NULL, 
	CONSTRAINT pk_tournament_series PRIMARY KEY (id), 
	CONSTRAINT fk_tournament_series_group_id FOREIGN KEY(group_id) REFERENCES groups (id)
);
CREATE TABLE tournaments (
	group_id INTEGER, 
	thread_id INTEGER, 
	system VARCHAR(32) NOT NULL, 
	variant VARCHAR NOT NULL, 
	options VARCHAR NOT NULL, 
	best_of INTEGER NOT NULL, 
	turn_seconds INTEGER NOT NULL, 
	cap_minutes INTEGER NOT NULL, 
	id INTEGER NOT NULL, 
	series_id INTEGER, 
	starts_at DATETIME NOT NULL, 
	time_zone VARCHAR NOT NULL, 
	phase VARCHAR(32) NOT NULL, 
	wake_at DATETIME, 
	on_show BOOLEAN NOT NULL, 
	starters INTEGER NOT NULL, 
	round INTEGER NOT NULL, 
	champion_id INTEGER, name VARCHAR, invite_at DATETIME, invited_up_to INTEGER DEFAULT '0' NOT NULL, minutes INTEGER DEFAULT '30' NOT NULL, ends_at DATETIME, 
	CONSTRAINT pk_tournaments PRIMARY KEY (id), 
	CONSTRAINT fk_tournaments_champion_id FOREIGN KEY(champion_id) REFERENCES players (id), 
	CONSTRAINT fk_tournaments_group_id FOREIGN KEY(group_id) REFERENCES groups (id), 
	CONSTRAINT fk_tournaments_series_id FOREIGN KEY(series_id) REFERENCES tournament_series (id), 
	CONSTRAINT uq_tournaments_series_id_starts_at UNIQUE (series_id, starts_at)
);
INSERT INTO "tournaments" VALUES(1,NULL,'knockout_tables','hungarian','{}',1,30,10,1,NULL,'2027-02-26 18:04:15.750000','UTC','finished',NULL,0,4,1,1,NULL,NULL,0,30,NULL);
INSERT INTO "tournaments" VALUES(1,NULL,'knockout_tables','hungarian','{}',1,30,10,2,NULL,'2027-03-01 17:03:06.000000','UTC','finished',NULL,0,4,1,2,NULL,NULL,0,30,NULL);
INSERT INTO "tournaments" VALUES(1,NULL,'knockout_tables','hungarian','{}',1,30,10,3,NULL,'2027-03-01 17:07:14.321428','UTC','finished',NULL,0,4,1,2,NULL,NULL,0,30,NULL);
INSERT INTO "tournaments" VALUES(1,NULL,'knockout_duels','hungarian','{}',1,30,10,4,NULL,'2027-03-01 17:11:22.642857','UTC','finished',NULL,0,2,1,3,NULL,NULL,0,30,NULL);
INSERT INTO "tournaments" VALUES(1,NULL,'swiss','hungarian','{}',1,30,10,5,NULL,'2027-03-01 17:59:30.000000','UTC','running',NULL,1,4,1,NULL,NULL,NULL,0,30,NULL);
INSERT INTO "tournaments" VALUES(2,NULL,'arena','hungarian','{}',1,30,10,6,NULL,'2027-03-01 17:59:30.000000','UTC','running','2027-03-01 18:19:30.000001',1,2,0,NULL,NULL,NULL,0,20,'2027-03-01 18:19:30.000001');
CREATE TABLE uploads (
	"key" VARCHAR NOT NULL, 
	file_id VARCHAR NOT NULL, 
	CONSTRAINT pk_uploads PRIMARY KEY ("key")
);
INSERT INTO "uploads" VALUES('board2/hungarian/KH/none','photo-4');
INSERT INTO "uploads" VALUES('board2/hungarian/7H/draw=2','photo-7');
INSERT INTO "uploads" VALUES('board2/hungarian/7B/draw=4','photo-11');
INSERT INTO "uploads" VALUES('board2/hungarian/7A/draw=6','photo-15');
INSERT INTO "uploads" VALUES('board2/hungarian/7A/none','photo-19');
INSERT INTO "uploads" VALUES('board2/hungarian/9A/none','photo-23');
INSERT INTO "uploads" VALUES('board2/hungarian/8A/none','photo-27');
INSERT INTO "uploads" VALUES('board2/hungarian/8B/none','photo-32');
INSERT INTO "uploads" VALUES('board2/hungarian/9B/none','photo-36');
INSERT INTO "uploads" VALUES('board2/hungarian/9L/none','photo-40');
INSERT INTO "uploads" VALUES('board2/hungarian/10L/none','photo-44');
INSERT INTO "uploads" VALUES('board2/hungarian/10A/none','photo-52');
INSERT INTO "uploads" VALUES('board2/hungarian/8H/none','photo-82');
INSERT INTO "uploads" VALUES('board2/hungarian/KB/none','photo-120');
INSERT INTO "uploads" VALUES('board2/hungarian/10B/none','photo-121');
CREATE TABLE wave (
	id INTEGER NOT NULL, 
	due_at DATETIME, last_offer INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_wave PRIMARY KEY (id)
);
INSERT INTO "wave" VALUES(1,'2027-03-01 17:59:56.071431',3);
CREATE INDEX ix_groups_former_chat_id ON groups (former_chat_id);
CREATE INDEX ix_players_username ON players (username);
CREATE INDEX ix_matches_ending_owed ON matches (ending_owed);
CREATE INDEX ix_matches_wake_at ON matches (wake_at);
CREATE INDEX ix_ratings_player_id ON ratings (player_id);
CREATE INDEX ix_results_ended_at ON results (ended_at);
CREATE INDEX ix_results_ladder_sequence ON results (ladder, sequence);
CREATE INDEX ix_results_voided ON results (voided);
CREATE INDEX ix_placings_player_id_sequence ON placings (player_id, sequence);
CREATE INDEX ix_challenges_expires_at ON challenges (expires_at);
CREATE INDEX ix_tickets_offer ON tickets (offer);
CREATE INDEX ix_tournament_series_group_id ON tournament_series (group_id);
CREATE INDEX ix_tournament_drafts_group_id ON tournament_drafts (group_id);
CREATE INDEX ix_tournaments_champion_id ON tournaments (champion_id);
CREATE INDEX ix_tournaments_group_id ON tournaments (group_id);
CREATE INDEX ix_tournaments_on_show ON tournaments (on_show);
CREATE INDEX ix_tournaments_phase ON tournaments (phase);
CREATE INDEX ix_tournaments_wake_at ON tournaments (wake_at);
CREATE INDEX ix_tournament_entrants_player_id ON tournament_entrants (player_id);
CREATE INDEX ix_seekers_wants_alerts_alerted_at ON seekers (wants_alerts, alerted_at);
CREATE INDEX ix_call_wishes_player_id ON call_wishes (player_id);
CREATE INDEX ix_challenge_links_player_id ON challenge_links (player_id);
CREATE INDEX ix_gatherings_call_at ON gatherings (call_at);
CREATE INDEX ix_gatherings_rematch_of ON gatherings (rematch_of);
CREATE INDEX ix_invitations_player_id ON invitations (player_id);
CREATE INDEX ix_next_seats_match_id ON next_seats (match_id);
CREATE INDEX ix_proposals_expires_at ON proposals (expires_at);
CREATE INDEX ix_proposals_link_id ON proposals (link_id);
CREATE INDEX ix_proposal_parties_player_id ON proposal_parties (player_id);
CREATE INDEX ix_seasons_closes_at ON seasons (closes_at);
CREATE INDEX ix_season_scores_player_id ON season_scores (player_id);
CREATE INDEX ix_season_scores_season_id_points_player_id ON season_scores (season_id, points, player_id);
CREATE INDEX ix_season_bonuses_season_id ON season_bonuses (season_id);
CREATE INDEX ix_season_games_season_id_player_id_day ON season_games (season_id, player_id, day);
CREATE INDEX ix_players_banned ON players (banned);
CREATE INDEX ix_tickets_ready_by ON tickets (ready_by);
CREATE INDEX ix_ratings_order ON ratings (ladder, listed, band, rating, player_id, played_at) WHERE band IS NOT NULL;
CREATE INDEX ix_ratings_idle ON ratings (ladder, played_at, listed, band, player_id) WHERE band IS NOT NULL;
CREATE INDEX ix_placings_player_id_ladder_sequence ON placings (player_id, ladder, sequence);
CREATE INDEX ix_placings_places ON placings (player_id, ladder, variant, place, rating_after);
CREATE INDEX ix_puzzle_attempts_puzzle_id ON puzzle_attempts (puzzle_id);
CREATE INDEX ix_seats_player_id_live ON seats (player_id, live);
CREATE INDEX ix_seats_match_id ON seats (match_id);
CREATE INDEX ix_tournaments_invite_at ON tournaments (invite_at);
CREATE INDEX ix_arena_games_match_id ON arena_games (match_id);
CREATE INDEX ix_arena_games_tournament_id ON arena_games (tournament_id);
CREATE INDEX ix_arena_players_match_id ON arena_players (match_id);
CREATE INDEX ix_challenges_challenger_id ON challenges (challenger_id);
CREATE INDEX ix_challenges_opponent_id ON challenges (opponent_id);
DELETE FROM "sqlite_sequence";
COMMIT;
