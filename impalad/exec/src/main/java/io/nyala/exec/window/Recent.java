package io.nyala.exec.window;

import java.util.LinkedHashMap;
import java.util.function.IntFunction;

/** What has last been made for a few numbers. */
final class Recent<T> {
    private final int capacity;
    private final IntFunction<T> maker;
    private final LinkedHashMap<Integer, T> kept = new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);

    Recent(int capacity, IntFunction<T> maker) {
        this.capacity = capacity;
        this.maker = maker;
    }

    T get(int number) {
        T found = kept.computeIfAbsent(number, maker::apply);
        if (kept.size() > capacity) {
            kept.pollFirstEntry();
        }
        return found;
    }
}
