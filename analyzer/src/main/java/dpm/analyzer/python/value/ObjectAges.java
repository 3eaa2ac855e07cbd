package dpm.analyzer.python.value;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Gives each object an age, by which code that changes an older or a shared one is noticed. */
public final class ObjectAges {
    /** Notices changes to the objects that were there when it began. */
    public final class Watch {
        private final int began = tick();
        private final int ignored;
        private boolean variables;
        private boolean collections;
        private boolean doubts;

        private Watch(int ignored) {
            this.ignored = ignored;
        }

        /** Makes the changes that it sees uncertain. */
        public Watch doubting() {
            doubts = true;
            return this;
        }

        boolean sawCollections() {
            return collections;
        }

        /** Stops, and says whether anything was changed. */
        public boolean end() {
            watches.remove(this);
            return variables || collections;
        }
    }

    private int clock;

    private final List<Watch> watches = new ArrayList<>();

    /** The ages of what belongs to a module that has been imported. */
    private final BitSet shared = new BitSet();

    private boolean changedShared;

    public int now() {
        return clock;
    }

    /** Makes all later objects younger than all earlier ones. */
    public int tick() {
        return ++clock;
    }

    /** Begins to watch everything but the objects of one age. */
    public Watch watch(int ignored) {
        Watch watch = new Watch(ignored);
        watches.add(watch);
        return watch;
    }

    public Watch watch() {
        return watch(-1);
    }

    public int watchCount() {
        return watches.size();
    }

    /** Ends those that code has left open by passing a limit. */
    public void endWatches(int kept) {
        watches.subList(Math.min(kept, watches.size()), watches.size()).clear();
    }

    /** Notes that what was made since then is seen by every source of the pipeline. */
    public void shareSince(int time) {
        shared.set(time, tick());
    }

    public boolean hasChangedShared() {
        return changedShared;
    }

    boolean isDoubted(int born) {
        for (int i = watches.size() - 1; i >= 0 && born < watches.get(i).began; i--) {
            if (watches.get(i).doubts && born != watches.get(i).ignored) {
                return true;
            }
        }
        return false;
    }

    void changed(int born, boolean variable) {
        changedShared |= shared.get(born);
        for (int i = watches.size() - 1; i >= 0 && born < watches.get(i).began; i--) {
            Watch watch = watches.get(i);
            watch.variables |= variable && born != watch.ignored;
            watch.collections |= !variable;
        }
    }
}
