BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0004');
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
	answer VARCHAR(32), 
	CONSTRAINT pk_challenges PRIMARY KEY (id), 
	CONSTRAINT fk_challenges_challenger_id FOREIGN KEY(challenger_id) REFERENCES players (id), 
	CONSTRAINT fk_challenges_group_id FOREIGN KEY(group_id) REFERENCES groups (id), 
	CONSTRAINT fk_challenges_opponent_id FOREIGN KEY(opponent_id) REFERENCES players (id)
);
CREATE TABLE earlier_games (
	match_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	snapshot VARCHAR NOT NULL, 
	CONSTRAINT pk_earlier_games PRIMARY KEY (match_id, number), 
	CONSTRAINT fk_earlier_games_match_id FOREIGN KEY(match_id) REFERENCES matches (id)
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
	has_bot BOOLEAN NOT NULL, 
	CONSTRAINT pk_groups PRIMARY KEY (id), 
	CONSTRAINT uq_groups_chat_id UNIQUE (chat_id)
);
INSERT INTO "groups" VALUES(1,-1002000000003,NULL,'Card night','en','hungarian','{}',NULL,'Europe/Budapest',1,1);
CREATE TABLE heartbeat (
	id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_heartbeat PRIMARY KEY (id)
);
INSERT INTO "heartbeat" VALUES(1,'2027-03-01 18:00:00.000000');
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
	wake_at DATETIME, 
	CONSTRAINT pk_matches PRIMARY KEY (id), 
	CONSTRAINT fk_matches_group_id FOREIGN KEY(group_id) REFERENCES groups (id), 
	CONSTRAINT fk_matches_host_id FOREIGN KEY(host_id) REFERENCES players (id), 
	CONSTRAINT uq_matches_topic UNIQUE (topic)
);
INSERT INTO "matches" VALUES(1,'group','finished','walkover',0,1,NULL,1,NULL,1,'hungarian','{}',1,60.0,NULL,1,1,'{"format":1,"variant":"hungarian","options":{"multi":"triples","play_after_draw":false,"play_on":false,"packs":"auto","catch_penalty":5,"open_cards":false},"seed":"e8fa4179273620ff71c37483db83d0616299d88411a28b8a12681cf3115e2993","series_to":0,"opener":0,"scores":[],"time_capped":false,"hand_number":1,"dealt_to":2,"hands":["UL AH UH",""],"pile":"10B 10A 8A UA","stock":"AB 9A KL AL OA KH 8B 10L 7B OB 7H OH 7A KA 7L KB AA 9H 9B UB 8L 9L OL 10H 8H","places":[1,2],"misses":[0,0],"turn":null,"direction":1,"pending":"","extra_turns":0,"drawn":null,"secret_draw":null,"exposed":[],"called":[],"resigned":[1],"turn_moves":4,"idle_moves":0,"reshuffles":0,"log":"n:1:10B;p:0:10A::;p:1:8A::;p:0:UA:K:;d:1:1:UA:rank/K/0;q:1;"}',8,6,5,'2027-03-01 18:00:00.000000','2027-03-01 18:00:00.010800','2027-03-01 18:00:00.009000',NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(2,'group','playing',NULL,0,1,NULL,1,'1/0',1,'polish','{}',1,60.0,NULL,1,1,'{"format":1,"variant":"polish","options":{"multi":"sets","stacking":"match","play_after_draw":true,"play_on":true,"request_lap":true,"queens":"both","packs":"auto","catch_penalty":5,"open_cards":false},"seed":"c0032c390d542c2d7b447a40318d54bacfed8a3ebec9a7d35173cd0ae38c3bb2","series_to":0,"opener":1,"scores":[],"time_capped":false,"hand_number":1,"dealt_to":3,"hands":["2H 5C 9D 3H AH","KS 2D AS","5H 7H JS"],"pile":"10H QC 4C 6C 9C","stock":"6H KD KC 10S 8D 7S 8S AD 8H QH JH 9H 7D JD QD 3C 5D 3S KH 4D 6S AC 7C 10D 2C 6D 9S 5S QS 3D JC 2S 4H 10C 4S 8C","places":[null,null,null],"misses":[0,0,0],"turn":0,"direction":1,"pending":"","extra_turns":0,"drawn":null,"secret_draw":null,"exposed":[],"called":[],"resigned":[],"turn_moves":5,"idle_moves":0,"reshuffles":0,"log":"n:1:10H;p:1:QC::;p:2:4C::;s:0:1;p:1:6C::;p:2:9C::;"}',9,6,5,'2027-03-01 18:00:00.082229',NULL,'2027-03-01 18:00:00.097229','2027-03-01 18:01:00.097229','2027-03-01 18:00:20.097229',NULL,'2027-03-01 18:00:20.097229');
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
INSERT INTO "moves" VALUES(1,1,1,0,'play 10A','player','2027-03-01 18:00:00.003600');
INSERT INTO "moves" VALUES(1,2,1,1,'play 8A','player','2027-03-01 18:00:00.005400');
INSERT INTO "moves" VALUES(1,3,1,0,'play UA ask K','player','2027-03-01 18:00:00.007200');
INSERT INTO "moves" VALUES(1,4,1,1,'draw','player','2027-03-01 18:00:00.009000');
INSERT INTO "moves" VALUES(1,5,1,1,'resign','player','2027-03-01 18:00:00.010800');
INSERT INTO "moves" VALUES(2,1,1,1,'play QC','player','2027-03-01 18:00:00.087629');
INSERT INTO "moves" VALUES(2,2,1,2,'play 4C','player','2027-03-01 18:00:00.090029');
INSERT INTO "moves" VALUES(2,3,1,0,'pass','player','2027-03-01 18:00:00.092429');
INSERT INTO "moves" VALUES(2,4,1,1,'play 6C','player','2027-03-01 18:00:00.094829');
INSERT INTO "moves" VALUES(2,5,1,2,'play 9C','player','2027-03-01 18:00:00.097229');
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
INSERT INTO "placings" VALUES(1,0,1,'group/1','hungarian',1,2,1500.0,1520.0);
INSERT INTO "placings" VALUES(1,1,2,'group/1','hungarian',2,1,1500.0,1480.0);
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
INSERT INTO "players" VALUES(1,5000000001,'Anna',NULL,'en',NULL,0,0,0);
INSERT INTO "players" VALUES(2,5000000002,'Béla',NULL,'en',NULL,0,0,0);
INSERT INTO "players" VALUES(3,5000000003,'Cili',NULL,'en',NULL,0,1,0);
CREATE TABLE posts (
	"key" VARCHAR NOT NULL, 
	chat_id BIGINT NOT NULL, 
	message_id BIGINT NOT NULL, 
	has_photo BOOLEAN NOT NULL, 
	viewer_id BIGINT, 
	CONSTRAINT pk_posts PRIMARY KEY ("key")
);
INSERT INTO "posts" VALUES('tournament/1/announcement',-1002000000003,10,0,NULL);
INSERT INTO "posts" VALUES('queue/3',5000000003,2,0,NULL);
INSERT INTO "posts" VALUES('board/2',-1002000000003,12,1,NULL);
INSERT INTO "posts" VALUES('hand/2/2',-1002000000003,16,0,5000000002);
INSERT INTO "posts" VALUES('hand/2/3',-1002000000003,18,0,5000000003);
INSERT INTO "posts" VALUES('hand/2/1',-1002000000003,20,0,5000000001);
CREATE TABLE ratings (
	ladder VARCHAR NOT NULL, 
	player_id INTEGER NOT NULL, 
	rating FLOAT NOT NULL, 
	peak FLOAT NOT NULL, 
	games INTEGER NOT NULL, 
	played_at DATETIME NOT NULL, 
	first_opponents VARCHAR NOT NULL, 
	listed BOOLEAN NOT NULL, 
	CONSTRAINT pk_ratings PRIMARY KEY (ladder, player_id), 
	CONSTRAINT fk_ratings_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "ratings" VALUES('group/1',1,1520.0,1520.0,1,'2027-03-01 18:00:00.010800','2',1);
INSERT INTO "ratings" VALUES('group/1',2,1480.0,1500.0,1,'2027-03-01 18:00:00.010800','1',1);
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
	voided BOOLEAN NOT NULL, 
	CONSTRAINT pk_results PRIMARY KEY (sequence), 
	CONSTRAINT fk_results_group_id FOREIGN KEY(group_id) REFERENCES groups (id), 
	CONSTRAINT fk_results_match_id FOREIGN KEY(match_id) REFERENCES matches (id), 
	CONSTRAINT uq_results_match_id UNIQUE (match_id)
);
INSERT INTO "results" VALUES(1,1,'group',1,'hungarian','walkover','2027-03-01 18:00:00.010800',2,'group/1',2,0);
CREATE TABLE seats (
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
	CONSTRAINT pk_seats PRIMARY KEY (id), 
	CONSTRAINT fk_seats_match_id FOREIGN KEY(match_id) REFERENCES matches (id), 
	CONSTRAINT fk_seats_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "seats" VALUES(1,1,0,1,NULL,0,NULL,2,0,NULL,1,1);
INSERT INTO "seats" VALUES(2,1,1,2,NULL,0,'resigned',2,0,NULL,0,2);
INSERT INTO "seats" VALUES(3,2,0,1,NULL,1,NULL,1,0,NULL,0,NULL);
INSERT INTO "seats" VALUES(4,2,1,2,NULL,1,NULL,2,0,NULL,0,NULL);
INSERT INTO "seats" VALUES(5,2,2,3,NULL,1,NULL,2,0,NULL,0,NULL);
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
INSERT INTO "seekers" VALUES(3,'hungarian','2','',0,NULL,0,NULL);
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
	unrated_against INTEGER NOT NULL, 
	CONSTRAINT pk_tickets PRIMARY KEY (player_id), 
	CONSTRAINT fk_tickets_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "tickets" VALUES(3,'2027-03-01 18:00:00.046514','2027-03-01 18:15:00.046514',1,0,NULL,NULL,NULL,0,0);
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
	time_zone VARCHAR, 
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
	state VARCHAR(32) NOT NULL, 
	CONSTRAINT pk_tournament_series PRIMARY KEY (id), 
	CONSTRAINT fk_tournament_series_group_id FOREIGN KEY(group_id) REFERENCES groups (id)
);
INSERT INTO "tournament_series" VALUES(1,NULL,'swiss','hungarian','{}',1,30,10,1,'fri 20:00','Europe/Budapest','active');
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
	champion_id INTEGER, 
	CONSTRAINT pk_tournaments PRIMARY KEY (id), 
	CONSTRAINT fk_tournaments_champion_id FOREIGN KEY(champion_id) REFERENCES players (id), 
	CONSTRAINT fk_tournaments_group_id FOREIGN KEY(group_id) REFERENCES groups (id), 
	CONSTRAINT fk_tournaments_series_id FOREIGN KEY(series_id) REFERENCES tournament_series (id), 
	CONSTRAINT uq_tournaments_series_id_starts_at UNIQUE (series_id, starts_at)
);
INSERT INTO "tournaments" VALUES(1,NULL,'swiss','hungarian','{}',1,30,10,1,1,'2027-03-05 19:00:00.000000','Europe/Budapest','announced','2027-03-05 18:50:00.000000',1,0,0,NULL);
CREATE TABLE uploads (
	"key" VARCHAR NOT NULL, 
	file_id VARCHAR NOT NULL, 
	CONSTRAINT pk_uploads PRIMARY KEY ("key")
);
INSERT INTO "uploads" VALUES('board1/hungarian/10B/none','photo-5');
INSERT INTO "uploads" VALUES('board1/hungarian/10A/none','photo-7');
INSERT INTO "uploads" VALUES('board1/hungarian/8A/none','photo-9');
INSERT INTO "uploads" VALUES('board1/hungarian/UA/rank=K','photo-11');
INSERT INTO "uploads" VALUES('board1/french/10H/none','photo-21');
INSERT INTO "uploads" VALUES('board1/french/QC/none','photo-23');
INSERT INTO "uploads" VALUES('board1/french/4C/skip=1','photo-25');
INSERT INTO "uploads" VALUES('board1/french/4C/none','photo-27');
INSERT INTO "uploads" VALUES('board1/french/6C/none','photo-29');
INSERT INTO "uploads" VALUES('board1/french/9C/none','photo-31');
CREATE TABLE wave (
	id INTEGER NOT NULL, 
	due_at DATETIME, 
	CONSTRAINT pk_wave PRIMARY KEY (id)
);
INSERT INTO "wave" VALUES(1,'2027-03-01 18:15:00.046514');
CREATE INDEX ix_groups_former_chat_id ON groups (former_chat_id);
CREATE INDEX ix_players_username ON players (username);
CREATE INDEX ix_matches_ending_owed ON matches (ending_owed);
CREATE INDEX ix_matches_wake_at ON matches (wake_at);
CREATE INDEX ix_seats_match_id ON seats (match_id);
CREATE INDEX ix_seats_player_id_live ON seats (player_id, live);
CREATE INDEX ix_ratings_ladder_listed_rating_player_id_played_at ON ratings (ladder, listed, rating, player_id, played_at);
CREATE INDEX ix_ratings_player_id ON ratings (player_id);
CREATE INDEX ix_results_ended_at ON results (ended_at);
CREATE INDEX ix_results_ladder_sequence ON results (ladder, sequence);
CREATE INDEX ix_results_voided ON results (voided);
CREATE INDEX ix_placings_player_id_sequence ON placings (player_id, sequence);
CREATE INDEX ix_placings_career ON placings (player_id, ladder, sequence, variant, place, rating_after);
CREATE INDEX ix_challenges_expires_at ON challenges (expires_at);
CREATE INDEX ix_seekers_wants_alerts ON seekers (wants_alerts);
CREATE INDEX ix_tickets_offer ON tickets (offer);
CREATE INDEX ix_tournament_series_group_id ON tournament_series (group_id);
CREATE INDEX ix_tournament_drafts_group_id ON tournament_drafts (group_id);
CREATE INDEX ix_tournaments_champion_id ON tournaments (champion_id);
CREATE INDEX ix_tournaments_group_id ON tournaments (group_id);
CREATE INDEX ix_tournaments_on_show ON tournaments (on_show);
CREATE INDEX ix_tournaments_phase ON tournaments (phase);
CREATE INDEX ix_tournaments_wake_at ON tournaments (wake_at);
CREATE INDEX ix_tournament_entrants_player_id ON tournament_entrants (player_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('tournament_drafts',1);
COMMIT;
