-- A version 1 journal, whose process was killed just after it set the flag. Every release must resume it.
BEGIN TRANSACTION;
CREATE TABLE events (
    id      INTEGER PRIMARY KEY,
    run_id  INTEGER NOT NULL REFERENCES runs,
    at      TEXT NOT NULL,
    step    TEXT NOT NULL,
    kind    TEXT NOT NULL,
    message TEXT NOT NULL
);
INSERT INTO "events" VALUES(1,1,'2026-12-25T20:01:18.281Z','SAVE','STEP','Save the settings');
INSERT INTO "events" VALUES(2,1,'2026-12-25T20:01:18.324Z','SAVE','NOTE','To undo step 2 by hand: see that the flag is not set, then open https://workspace.example/jobs/1 (`nightly`) and resume: schedule');
INSERT INTO "events" VALUES(3,1,'2026-12-25T20:01:18.332Z','PAUSE','STEP','Pause the jobs');
INSERT INTO "events" VALUES(4,1,'2026-12-25T20:01:18.342Z','PAUSE','CHANGE','Pause job `nightly` (1)');
INSERT INTO "events" VALUES(5,1,'2026-12-25T20:01:18.361Z','FIRST_UPDATE','STEP','Update in the legacy mode');
INSERT INTO "events" VALUES(6,1,'2026-12-25T20:01:18.370Z','FIRST_UPDATE','CHANGE','Start an update');
INSERT INTO "events" VALUES(7,1,'2026-12-25T20:01:18.377Z','FIRST_UPDATE','NOTE','Following update 26b45224e-0000-4000-8000-000000000000');
INSERT INTO "events" VALUES(8,1,'2026-12-25T20:01:18.380Z','FIRST_UPDATE','PROGRESS','Waiting for update 26b45224e-0000-4000-8000-000000000000 (WAITING_FOR_RESOURCES)');
INSERT INTO "events" VALUES(9,1,'2026-12-25T20:01:18.382Z','FIRST_UPDATE','PROGRESS','Waiting for update 26b45224e-0000-4000-8000-000000000000 (INITIALIZING)');
INSERT INTO "events" VALUES(10,1,'2026-12-25T20:01:18.388Z','FIRST_UPDATE','PROGRESS','Waiting for update 26b45224e-0000-4000-8000-000000000000 (SETTING_UP_TABLES)');
INSERT INTO "events" VALUES(11,1,'2026-12-25T20:01:18.392Z','FIRST_UPDATE','PROGRESS','Waiting for update 26b45224e-0000-4000-8000-000000000000 (RUNNING)');
INSERT INTO "events" VALUES(12,1,'2026-12-25T20:01:18.396Z','FIRST_UPDATE','NOTE','Update 26b45224e-0000-4000-8000-000000000000 completed');
INSERT INTO "events" VALUES(13,1,'2026-12-25T20:01:18.402Z','SET_FLAG','STEP','Set the migration flag');
INSERT INTO "events" VALUES(14,1,'2026-12-25T20:01:18.427Z','SET_FLAG','CHANGE','Set `pipelines.enableDPMForExistingPipeline` to true');
CREATE TABLE "flyway_schema_history" (
    "installed_rank" INT NOT NULL PRIMARY KEY,
    "version" VARCHAR(50),
    "description" VARCHAR(200) NOT NULL,
    "type" VARCHAR(20) NOT NULL,
    "script" VARCHAR(1000) NOT NULL,
    "checksum" INT,
    "installed_by" VARCHAR(100) NOT NULL,
    "installed_on" TEXT NOT NULL DEFAULT (strftime('%Y-%m-%d %H:%M:%f','now')),
    "execution_time" INT NOT NULL,
    "success" BOOLEAN NOT NULL
);
INSERT INTO "flyway_schema_history" VALUES(1,'1','journal','SQL','V1__journal.sql',-1321263731,'','2026-12-25 20:00:47.177',8,1);
CREATE TABLE holds (
    run_id   INTEGER NOT NULL REFERENCES runs,
    job_id   INTEGER NOT NULL,
    job_name TEXT NOT NULL,
    triggers TEXT NOT NULL,
    PRIMARY KEY (run_id, job_id)
);
INSERT INTO "holds" VALUES(1,1,'nightly','{"schedule":{"quartz_cron_expression":"0 0 2 * * ?","timezone_id":"UTC","pause_status":"UNPAUSED"}}');
CREATE TABLE originals (
    id          INTEGER PRIMARY KEY,
    host        TEXT NOT NULL,
    pipeline_id TEXT NOT NULL,
    path        TEXT NOT NULL,
    format      TEXT NOT NULL,
    language    TEXT NOT NULL,
    base64      TEXT NOT NULL,
    saved_at    TEXT NOT NULL
);
CREATE TABLE runs (
    id            INTEGER PRIMARY KEY,
    host          TEXT NOT NULL,
    pipeline_id   TEXT NOT NULL,
    pipeline_name TEXT NOT NULL,
    user          TEXT NOT NULL,
    state         TEXT NOT NULL,
    step          TEXT NOT NULL,
    started_at    TEXT NOT NULL,
    updated_at    TEXT NOT NULL,
    message       TEXT NOT NULL DEFAULT '',
    remedy        TEXT NOT NULL DEFAULT '',
    -- One sentence a line.
    leftovers     TEXT NOT NULL DEFAULT '',
    warnings      TEXT NOT NULL DEFAULT '',
    follow_ups    TEXT NOT NULL DEFAULT '',
    -- JSON: all that the runner needs to resume or restore.
    checkpoint    TEXT NOT NULL
);
INSERT INTO "runs" VALUES(1,'https://workspace.example','p1','orders','dpm','RUNNING','SET_FLAG','2026-12-25T20:01:18.265Z','2026-12-25T20:01:18.423Z','','','The flag `pipelines.enableDPMForExistingPipeline` may still be set: any update migrates the pipeline','','','{"pipelineId":"p1","basis":{"settings":"667e514add96aebe4292c04dac4a13eca279d32240fdfdbcb62559c60b6e6678","sources":"6a301b7cd0f5b47c7307db74ca0877ec7e4a98d5e7db1fab31b16526cc699f11","givenCatalog":null,"sparkCatalog":"hive_metastore","publishes":["main.sales.daily"],"reads":["main.raw.orders"]},"jobs":[{"id":1,"name":"nightly","via":"","triggers":["schedule"],"continuous":false,"otherTasks":[]}],"followUps":["Rename `target` to `schema` in any bundle or Terraform that deploys the pipeline: a deploy with `target` now fails","Let event-log queries accept old and new names: new rows say `main.sales.NAME` where old rows say `NAME`","Modernize the code with `dpm fix --phase modernize`","Deleting the pipeline now keeps its tables, unless `cascade=true` is passed (`cascade_on_destroy` in a bundle)","Use Databricks CLI v0.230.0 or later"],"adoptsFlag":false,"skipsFirstUpdate":false,"found":{"pipeline_id":"p1","name":"orders","state":"IDLE","creator_user_name":"owner@example.com","run_as_user_name":"owner@example.com","last_modified":1798228878242,"effective_publishing_mode":"LEGACY_PUBLISHING_MODE","spec":{"id":"p1","name":"orders","catalog":"main","target":"sales","libraries":[{"notebook":{"path":"/Pipelines/p1/queries"}}]}},"wasRunning":false,"tables":null,"step":"SET_FLAG","proven":true,"beforeFlag":"26b45224e-0000-4000-8000-000000000000","flagged":true,"hinted":false,"hintsTried":false,"displaced":false,"drivenUpdate":null,"attempt":null,"failure":null,"warnings":[]}');
CREATE INDEX "flyway_schema_history_s_idx" ON "flyway_schema_history" ("success");
CREATE INDEX runs_by_pipeline ON runs (host, pipeline_id);
CREATE INDEX events_by_run ON events (run_id, id);
COMMIT;
PRAGMA user_version = 1;
