package io.nyala.exec.exchange;

import io.nyala.exec.pipeline.Countdown;
import io.nyala.exec.pipeline.Poll;
import io.nyala.exec.pipeline.Source;
import java.util.List;
import java.util.stream.Stream;

/** One driver's reading of an inbox, which the last reader closes. */
public final class ExchangeSource implements Source {
    private final Inbox inbox;
    private final Countdown readers;

    private ExchangeSource(Inbox inbox, Countdown readers) {
        this.inbox = inbox;
        this.readers = readers;
        readers.join();
    }

    public static List<Source> create(Inbox inbox, int drivers) {
        Countdown readers = new Countdown();
        return Stream.<Source>generate(() -> new ExchangeSource(inbox, readers))
                .limit(drivers)
                .toList();
    }

    @Override
    public Poll poll() {
        return inbox.poll();
    }

    @Override
    public void close() {
        if (readers.finish()) {
            inbox.close();
        }
    }
}
