package dpm.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class JobsApiTest {
    private static final String ACTIVE_RUNS = "2.2/jobs/runs/list?active_only=true&job_id=";

    @AutoClose
    private final Sandbox sandbox = Sandbox.start();

    private final Client client = new Client(sandbox);
    private final SimulatedPipeline pipeline = sandbox.pipeline("p1");

    private int update(String settings) {
        return client.post("2.2/jobs/update", "{\"job_id\": 1, \"new_settings\": " + settings + "}")
                .status();
    }

    @Test
    void tasksAfterTheHundredthAreOnlyOnLaterPagesOfGet() {
        sandbox.job(1).otherTasks(100).startsPipeline("p1");

        Client.Reply list = client.get("2.2/jobs/list?expand_tasks=true");
        assertThat(list.at("/jobs/0/has_more")).isEqualTo("true");
        assertThat(list.body().findValues("pipeline_task")).isEmpty();
        String token = client.get("2.2/jobs/get?job_id=1").at("/next_page_token");
        assertThat(client.get("2.2/jobs/get?job_id=1&page_token=" + token)
                        .at("/settings/tasks/0/pipeline_task/pipeline_id"))
                .isEqualTo("p1");
    }

    @Test
    void anUpdateReplacesEachGivenFieldWhole() {
        SimulatedJob job = sandbox.job(1).scheduled().continuous();

        assertThat(update("{\"schedule\": {\"pause_status\": \"PAUSED\"}}")).isEqualTo(400);
        update("{\"continuous\": {\"pause_status\": \"PAUSED\"}}");
        assertThat(job.settings().path("continuous").has("maintenance_window")).isFalse();
        assertThat(job.settings().has("schedule")).isTrue();
    }

    @Test
    void aContinuousJobRunsOnWhenPausedAndComesBackUnlessPaused() {
        SimulatedJob job = sandbox.job(1).startsPipeline("p1").continuous();
        client.post("2.2/jobs/runs/cancel-all", "{\"job_id\": 1}");
        sandbox.advance(20);
        assertThat(pipeline.isRunning()).isTrue();

        job.paused();
        sandbox.advance(20);
        assertThat(job.isRunning()).isTrue();

        client.post("2.2/jobs/runs/cancel-all", "{\"job_id\": 1}");
        sandbox.advance(20);
        assertThat(pipeline.isRunning()).isFalse();

        update("{\"continuous\": {\"pause_status\": \"UNPAUSED\"}}");
        assertThat(pipeline.isRunning()).isTrue();
    }

    @Test
    void pollingAParentAloneFinishesItsRunsAndTheirUpdates() {
        sandbox.job(1).startsPipeline("p1").scheduled().paused();
        sandbox.job(2).startsJob(1).scheduled().fire().fire();
        assertThat(client.get(ACTIVE_RUNS + 2).body().findValuesAsText("life_cycle_state"))
                .containsExactly("QUEUED", "RUNNING");

        for (int poll = 0; poll < 20; poll++) {
            client.get(ACTIVE_RUNS + 2);
        }

        assertThat(sandbox.job(2).isRunning()).isFalse();
        assertThat(pipeline.updates()).hasSize(3);
    }

    @Test
    void aHiddenJobIsNotListedAndAReadOnlyOneIsNotChanged() {
        sandbox.job(1).readOnly();
        sandbox.job(2).hidden();

        assertThat(client.get("2.2/jobs/list").body().findValuesAsText("job_id"))
                .containsExactly("1");
        assertThat(update("{}")).isEqualTo(403);
    }
}
