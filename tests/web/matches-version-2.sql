BEGIN TRANSACTION;
CREATE TABLE links (
    secret TEXT PRIMARY KEY,
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat INTEGER,
    joined INTEGER NOT NULL DEFAULT 0
, ready_at_step INTEGER, renewed REAL);
INSERT INTO "links" VALUES('ann',1,0,1,0,NULL);
INSERT INTO "links" VALUES('bob',1,1,0,NULL,1.79891375775995445256e+09);
CREATE TABLE matches (
    id INTEGER PRIMARY KEY,
    record TEXT NOT NULL,
    finished TEXT,
    step INTEGER NOT NULL DEFAULT 0,
    changed REAL NOT NULL
, client TEXT, revision INTEGER NOT NULL DEFAULT 0);
INSERT INTO "matches" VALUES(1,'{
 "format": "dominosa-match",
 "version": 1,
 "game": "french",
 "players": [
  "Ann",
  "Bob"
 ],
 "target": null,
 "deal_count": 1,
 "seed": 1,
 "deals": [
  {
   "hands": [
    "0-2 0-6 1-1 2-4 3-4 4-4 4-6 5-6",
    "0-0 0-4 1-3 1-4 2-3 2-6 3-3 6-6"
   ],
   "stock": "4-5 0-1 0-3 5-5 3-6 1-6 1-2 2-2 0-5 3-5 1-5 2-5",
   "chance": [],
   "moves": [
    "5-6"
   ],
   "scores": null
  }
 ]
}
',NULL,1,1.79891375768317365651e+09,'37fcff',3);
CREATE INDEX links_of_match ON links (match);
CREATE INDEX matches_of_client ON matches (client, step, changed);
COMMIT;
PRAGMA user_version = 2;
