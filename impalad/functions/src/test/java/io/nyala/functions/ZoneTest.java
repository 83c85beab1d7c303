package io.nyala.functions;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.columns.Value;
import io.nyala.functions.Calls.Typed;
import io.nyala.metadata.type.SqlType;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ZoneTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "America/Los_Angeles",
                "Europe/Dublin",
                "Africa/Casablanca",
                "Australia/Lord_Howe",
                "Pacific/Apia",
                "Asia/Kathmandu",
                "-03:30"
            })
    void conversionsAgreeWithJavaTimeAroundTransitions(String zone) {
        ZoneRules rules = ZoneId.of(zone).getRules();
        Random random = new Random(1);
        for (int i = 0; i < 150; i++) {
            int year = random.nextBoolean() ? random.nextInt(1800, 2030) : random.nextInt(1401, 9998);
            Instant start =
                    LocalDateTime.of(year, random.nextInt(1, 13), 1, 0, 0).toInstant(ZoneOffset.UTC);
            ZoneOffsetTransition next = rules.nextTransition(start);
            check(zone, rules, start.getEpochSecond());
            if (next != null) {
                LongStream.of(
                                0,
                                next.getOffsetBefore().getTotalSeconds(),
                                next.getOffsetAfter().getTotalSeconds())
                        .flatMap(offset -> LongStream.of(offset - 1, offset))
                        .forEach(distance -> check(zone, rules, next.toEpochSecond() + distance));
            }
        }
    }

    private static void check(String name, ZoneRules rules, long seconds) {
        Typed time = new Typed(SqlType.TIMESTAMP, at(seconds));
        Typed zone = Calls.parsed(SqlType.STRING, name);
        assertThat(Calls.call("from_utc_timestamp", time, zone).value())
                .isEqualTo(at(seconds
                        + rules.getOffset(Instant.ofEpochSecond(seconds)).getTotalSeconds()));

        LocalDateTime local = LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC);
        List<ZoneOffset> offsets = rules.getValidOffsets(local);
        List<Value> instants = offsets.isEmpty()
                ? List.of(at(rules.getTransition(local).toEpochSecond()))
                : offsets.stream()
                        .map(offset -> at(local.toEpochSecond(offset)))
                        .toList();
        assertThat(Calls.call("to_utc_timestamp", time, zone).value())
                .isEqualTo(offsets.size() == 1 ? instants.getFirst() : Value.NULL);
        assertThat(Calls.call("to_utc_timestamp", time, zone, Calls.evaluate("true"))
                        .value())
                .isEqualTo(instants.getFirst());
        assertThat(Calls.call("to_utc_timestamp", time, zone, Calls.evaluate("false"))
                        .value())
                .isEqualTo(instants.getLast());
    }

    private static Value at(long seconds) {
        return new Value.OfWide(seconds, 5);
    }
}
