package dpm.migration.deployed;

import java.lang.ref.SoftReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Asks once for each key, however many threads want it. Failures are not kept, and values give way to a full heap. */
final class Memo<K, V> {
    private final Map<K, Slot> slots = new ConcurrentHashMap<>();
    private final Function<K, V> ask;

    // A slot has its own lock, because a request inside computeIfAbsent would hold up other keys.
    private final class Slot {
        private volatile @Nullable SoftReference<V> kept;

        synchronized V get(K key) {
            V value = peek();
            if (value == null) {
                value = ask.apply(key);
                kept = new SoftReference<>(value);
            }
            return value;
        }

        @Nullable
        V peek() {
            SoftReference<V> reference = kept;
            return reference == null ? null : reference.get();
        }
    }

    Memo(Function<K, V> ask) {
        this.ask = ask;
    }

    V get(K key) {
        return slots.computeIfAbsent(key, unused -> new Slot()).get(key);
    }

    @Nullable
    V peek(K key) {
        Slot slot = slots.get(key);
        return slot == null ? null : slot.peek();
    }
}
