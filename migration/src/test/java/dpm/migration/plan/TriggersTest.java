package dpm.migration.plan;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TriggersTest {
    private static final String ON = "'pause_status':'UNPAUSED'";
    private static final String OFF = "'pause_status':'PAUSED'";

    private static Triggers of(String json) {
        return Triggers.parse(json.replace('\'', '"'));
    }

    private static Triggers files(String first, String firstStatus, String second, String secondStatus) {
        return of("{'triggers':[{'file_arrival':{'url':'" + first + "'}," + firstStatus + "},{'file_arrival':{'url':'"
                + second + "'}," + secondStatus + "}]}");
    }

    @Test
    void onlyTheFieldsThatChangeAreSentAndThoseWhole() {
        Triggers before =
                of("{'name':'x','schedule':{" + OFF + "},'continuous':{'maintenance_window':{'start_hour':3}}}");
        assertThat(before.changesTo(before.paused()))
                .isEqualTo(of("{'continuous':{'maintenance_window':{'start_hour':3}," + OFF + "}}")
                        .fields());
        assertThat(before.paused().resumedLike(before, false)).isEqualTo(before);
    }

    @Test
    void reorderedEntriesKeepTheirOwnStatus() {
        assertThat(files("b", OFF, "a", OFF).resumedLike(files("a", ON, "b", OFF), false))
                .isEqualTo(files("b", OFF, "a", ON));
    }

    @Test
    void anEditedEntryIsResumedAndANewOneIsLeft() {
        assertThat(files("b", OFF, "a2", OFF).resumedLike(files("a", ON, "b", OFF), false))
                .isEqualTo(files("b", OFF, "a2", ON));
        Triggers replaced = of("{'trigger':{'periodic':{}," + OFF + "}}");
        assertThat(replaced.resumedLike(of("{'schedule':{" + ON + "}}"), false)).isEqualTo(replaced);
    }

    @Test
    void aListEntryCanBeContinuous() {
        assertThat(of("{'triggers':[{'continuous':{}}]}").runsContinuously()).isTrue();
        assertThat(of("{'triggers':[{'continuous':{}," + OFF + "}]}").runsContinuously())
                .isFalse();
    }
}
