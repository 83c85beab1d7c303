package io.nyala.daemon.web.pages;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The last so many of something, for a page to show. Any thread may call it. */
public final class Latest<T> {
    private final int capacity;
    private final Deque<T> items = new ArrayDeque<>();

    public Latest(int capacity) {
        this.capacity = capacity;
    }

    public synchronized void add(T item) {
        items.addFirst(item);
        if (items.size() > capacity) {
            items.removeLast();
        }
    }

    public synchronized List<T> newestFirst() {
        return List.copyOf(items);
    }
}
