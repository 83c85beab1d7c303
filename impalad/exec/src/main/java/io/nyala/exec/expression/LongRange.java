package io.nyala.exec.expression;

import io.nyala.columns.DictionaryVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.Vector;
import io.nyala.columns.VectorSelector;
import io.nyala.functions.Operators;
import io.nyala.proto.PlanProto.Expression;
import java.util.List;
import java.util.Optional;

/**
 * Whether a long lies from {@code min} to {@code max}. Every comparison with a literal is such a test, and so is
 * BETWEEN; for {@code !=} the range wraps around. Shifted to start at the smallest long, it takes one comparison.
 */
final class LongRange implements Operation {
    private final long offset;
    private final long limit;
    private final VectorSelector flattener = new VectorSelector();
    private final Scratch scratch = new Scratch();

    private LongRange(long min, long max) {
        this.offset = min - Long.MIN_VALUE;
        this.limit = max - offset;
    }

    /** A condition that is such a test of its operand. */
    record Condition(Expression operand, long min, long max) {
        static Optional<Condition> of(Expression expression) {
            List<Expression> sides = expression.getCall().getArgumentsList();
            if (sides.size() != 2 || !sides.get(0).getType().equals(sides.get(1).getType())) {
                return Optional.empty();
            }
            String function = expression.getCall().getFunction();
            if (sides.get(1).getLiteral().hasLongValue()) {
                return of(sides.get(0), function, sides.get(1).getLiteral().getLongValue());
            }
            return sides.get(0).getLiteral().hasLongValue()
                    ? of(
                            sides.get(1),
                            mirrored(function),
                            sides.get(0).getLiteral().getLongValue())
                    : Optional.empty();
        }

        private static Optional<Condition> of(Expression operand, String function, long bound) {
            if (bound == Long.MIN_VALUE || bound == Long.MAX_VALUE) {
                return Optional.empty();
            }
            return Optional.ofNullable(
                    switch (function) {
                        case Operators.EQ -> new Condition(operand, bound, bound);
                        case Operators.NE -> new Condition(operand, bound + 1, bound - 1);
                        case Operators.LT -> new Condition(operand, Long.MIN_VALUE, bound - 1);
                        case Operators.LE -> new Condition(operand, Long.MIN_VALUE, bound);
                        case Operators.GT -> new Condition(operand, bound + 1, Long.MAX_VALUE);
                        case Operators.GE -> new Condition(operand, bound, Long.MAX_VALUE);
                        default -> null;
                    });
        }

        private static String mirrored(String function) {
            return switch (function) {
                case Operators.LT -> Operators.GT;
                case Operators.LE -> Operators.GE;
                case Operators.GT -> Operators.LT;
                case Operators.GE -> Operators.LE;
                default -> function;
            };
        }

        /** Two conditions on one column as one, if some value meets both and neither wraps around. */
        static Optional<Condition> ofBoth(Expression first, Expression second) {
            return of(first)
                    .filter(a -> a.operand.hasColumn())
                    .flatMap(a ->
                            of(second).filter(b -> b.operand.equals(a.operand)).map(b -> a.within(b)))
                    .filter(both -> both.min <= both.max);
        }

        private Condition within(Condition other) {
            long from = Math.max(min, other.min);
            long to = Math.min(max, other.max);
            return new Condition(operand, from, to);
        }

        LongRange range() {
            return new LongRange(min, max);
        }
    }

    @Override
    public FlatVector apply(Vector[] arguments, Rows rows, int size) {
        LongVector input = (LongVector) flattener.flatten(arguments[0]);
        long[] values = input.values();
        long[] truths = scratch.longs(size);
        int[] positions = rows.positions();
        for (int i = 0; i < rows.count(); i++) {
            truths[positions[i]] = contains(values[positions[i]]);
        }
        return new LongVector(truths, input.nulls(), size);
    }

    @Override
    public int select(Vector[] arguments, Rows rows, int size, int[] selected) {
        int found = arguments[0] instanceof DictionaryVector coded
                ? selectByEntry(((LongVector) coded.dictionary()).values(), coded.ids(), rows, selected)
                : selectFlat(((LongVector) flattener.flatten(arguments[0])).values(), rows, selected);
        return new Rows(selected, found).withoutNulls(arguments[0], selected).count();
    }

    private int selectFlat(long[] values, Rows rows, int[] selected) {
        int reach = Lanes.reach(rows);
        int found = reach == 0 ? 0 : Lanes.selectShifted(values, reach, offset, limit, selected);
        int[] positions = rows.positions();
        for (int i = reach; i < rows.count(); i++) {
            int row = positions[i];
            selected[found] = row;
            found += contains(values[row]);
        }
        return found;
    }

    private int selectByEntry(long[] entries, int[] ids, Rows rows, int[] selected) {
        int[] positions = rows.positions();
        int found = 0;
        for (int i = 0; i < rows.count(); i++) {
            int row = positions[i];
            selected[found] = row;
            found += contains(entries[ids[row]]);
        }
        return found;
    }

    /** 1 or 0, by arithmetic: all queries share this code, so a branch that the JIT saw to be regular may not stay so. */
    private int contains(long value) {
        long shifted = value - offset;
        long difference = limit - shifted;
        return (int) (~(difference ^ ((limit ^ shifted) & (difference ^ limit))) >>> 63);
    }
}
