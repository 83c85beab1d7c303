package io.nyala.hbase.pushdown;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.nyala.hbase.table.Encoding;
import io.nyala.hbase.table.MappedColumn;
import io.nyala.metadata.source.Constants;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.SourceProto.Condition;
import io.nyala.proto.SourceProto.Condition.Operator;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Random conditions on a key of one byte, tried on every value. */
class StoredFormsTest {
    private static final List<Operator> COMPARISONS =
            List.of(Operator.IN, Operator.LESS, Operator.LESS_OR_EQUAL, Operator.GREATER, Operator.GREATER_OR_EQUAL);

    private record Drawn(Condition condition, IntPredicate holds) {}

    @Test
    void theRangesHoldJustTheKeysThatMeetTheCondition() {
        Random random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            boolean isSigned = i % 2 == 0;
            MappedColumn.Key key = isSigned
                    ? new MappedColumn.Key(new Field("k", SqlType.TINYINT), Encoding.FIXED)
                    : new MappedColumn.Key(new Field("k", SqlType.STRING), Encoding.VERBATIM);
            Drawn drawn = draw(3, isSigned, random);
            RegionScan sent =
                    new RegionScan(StoredForms.ofKey(List.of(drawn.condition()), key), List.of(drawn.condition()));
            assertThat(RegionScan.decode(sent.encode())).isEqualTo(sent);
            assertThat(IntStream.range(0, 256)
                            .filter(bits -> holds(sent.keys(), (byte) bits)
                                    != drawn.holds().test(isSigned ? (byte) bits : bits)))
                    .as("%s", drawn.condition())
                    .isEmpty();
        }
    }

    @Test
    void aNumberInTextRulesOutNoKey() {
        MappedColumn.Key key = new MappedColumn.Key(new Field("k", SqlType.INT), Encoding.TEXT);
        assertThat(StoredForms.ofKey(List.of(draw(0, true, new Random(1)).condition()), key))
                .isEqualTo(StoredForms.ofKey(List.of(), key));
    }

    private static boolean holds(ByteRanges keys, byte key) {
        ByteString bytes = ByteString.copyFrom(new byte[] {key});
        return keys.ranges().stream()
                .anyMatch(range -> ByteRanges.ORDER.compare(range.from(), bytes) <= 0 && range.endsAfter(bytes));
    }

    private static Drawn draw(int depth, boolean isSigned, Random random) {
        if (depth > 0 && random.nextInt(4) > 0) {
            Drawn left = draw(depth - 1, isSigned, random);
            Drawn right = draw(depth - 1, isSigned, random);
            boolean isAnd = random.nextBoolean();
            return new Drawn(
                    Condition.newBuilder()
                            .setOperator(isAnd ? Operator.AND : Operator.OR)
                            .addOperands(left.condition())
                            .addOperands(right.condition())
                            .build(),
                    isAnd ? left.holds().and(right.holds()) : left.holds().or(right.holds()));
        }
        byte bits = (byte) (random.nextBoolean() ? random.nextInt() : 128 * random.nextInt(2) - random.nextInt(2));
        int constant = isSigned ? bits : Byte.toUnsignedInt(bits);
        Operator operator = COMPARISONS.get(random.nextInt(COMPARISONS.size()));
        return new Drawn(
                Condition.newBuilder()
                        .setOperator(operator)
                        .setColumn("k")
                        .addConstants(Constants.of(isSigned ? (Object) constant : new byte[] {bits}))
                        .build(),
                value -> switch (operator) {
                    case LESS -> value < constant;
                    case LESS_OR_EQUAL -> value <= constant;
                    case GREATER -> value > constant;
                    case GREATER_OR_EQUAL -> value >= constant;
                    default -> value == constant;
                });
    }
}
