package io.nyala.functions.call;

import java.time.Duration;

/** A thread that all queries share, so that a function must not simply block it. */
public interface SharedThread {
    /** Sleeps, while another thread does this one's share of the work. */
    void sleepAside(Duration time) throws InterruptedException;
}
