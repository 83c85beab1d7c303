package io.nyala.exec.expression;

import io.nyala.columns.BytesVector;
import io.nyala.columns.DictionaryVector;
import io.nyala.columns.DoubleVector;
import io.nyala.columns.Layout;
import io.nyala.columns.LongVector;
import io.nyala.columns.Vector;
import io.nyala.columns.WideVector;
import io.nyala.exec.expression.Bytecode.Local;
import io.nyala.exec.expression.KernelShape.Encoding;
import io.nyala.exec.expression.KernelShape.Input;
import io.nyala.functions.ScalarMethod;
import io.nyala.functions.ScalarMethod.Role;
import io.nyala.functions.call.CallSite;
import io.nyala.functions.call.Decimal;
import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.TextBuilder;
import io.nyala.functions.call.Timestamp;
import io.nyala.metadata.type.SqlType;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes the body of {@link Kernel#run}. Each method here writes what comes before the loop at once, and returns what
 * writes its part of an iteration. Holders are made before the loop, so the JIT can keep their fields in registers.
 */
final class LoopWriter {
    private final KernelShape shape;
    private final ScalarMethod method;
    private final Bytecode out;
    private final Local frame;
    private final Local site;
    private final Local arguments;
    private final Local row;
    private final Local selectedCount;

    LoopWriter(KernelShape shape, Bytecode out) {
        this.shape = shape;
        this.method = shape.method();
        this.out = out;
        this.frame = new Local(out.code().parameterSlot(0), Kernel.Frame.class);
        this.site = fromFrame("site", CallSite.class);
        this.arguments = fromFrame("arguments", Vector[].class);
        this.row = out.push(0).store(int.class);
        this.selectedCount = out.push(0).store(int.class);
    }

    void write() {
        List<Runnable> parameters = new ArrayList<>();
        for (int i = 0; i < method.roles().size() && method.roles().get(i) != Role.RESULT; i++) {
            parameters.add(parameter(i));
        }
        Runnable call = shape.selects() ? callAndSelect() : callAndStore();
        loop(() -> {
            parameters.forEach(Runnable::run);
            call.run();
        });
        out.push(selectedCount).code().ireturn();
    }

    private void loop(Runnable body) {
        Local rows = fromFrame("rows", Rows.class);
        Local positions = out.push(rows).call(Rows.class, "positions").store(int[].class);
        Local count = out.push(rows).call(Rows.class, "count").store(int.class);
        Local index = out.push(0).store(int.class);
        CodeBuilder code = out.code();
        Label end = code.newLabel();
        Label start = code.newBoundLabel();
        out.push(index).push(count).code().if_icmpge(end);
        if (shape.dense()) {
            out.push(index).assign(row);
        } else {
            out.push(positions).push(index).loadElement(int.class).assign(row);
        }
        body.run();
        code.iinc(index.slot(), 1).goto_(start).labelBinding(end);
    }

    /** Each iteration pushes the parameter. */
    private Runnable parameter(int index) {
        return switch (method.roles().get(index)) {
            case ARGUMENT -> argument(index);
            case REST ->
                movingWithRow(out.construct(
                        method.parameterClass(index), arguments, out.push(index).store(int.class)));
            case NULLS -> movingWithRow(fromFrame("nulls", Nulls.class));
            case SITE -> pushing(site);
            case STATE -> pushing(fromFrame("state", method.parameterClass(index)));
            case RESULT -> throw new AssertionError();
        };
    }

    private Runnable pushing(Local local) {
        return () -> out.push(local);
    }

    private Runnable movingWithRow(Local cursor) {
        return () -> out.push(cursor)
                .push(row)
                .call(cursor.type(), "moveTo", int.class)
                .push(cursor);
    }

    private Runnable argument(int index) {
        Input input = shape.inputs().get(index);
        Class<?> carrier = method.parameterClass(index);
        Local vector = out.push(arguments).push(index).loadElement(Vector.class).store(Vector.class);
        out.push(vector).call(Kernel.class, "valuesOf", Vector.class);
        Local values = out.cast(vectorClass(input.layout())).store(vectorClass(input.layout()));
        List<Local> arrays = arraysOf(values, input.layout());
        List<Runnable> reads = arrays.stream()
                .map(array -> read(array, vector, input.encoding()))
                .toList();
        Class<?>[] elements =
                arrays.stream().map(array -> array.type().componentType()).toArray(Class<?>[]::new);
        if (carrier.isPrimitive()) {
            return () -> {
                reads.getFirst().run();
                out.convert(elements[0], carrier);
            };
        }
        Local holder = carrier == Text.class
                ? out.construct(
                        Text.class,
                        out.push(values).call(BytesVector.class, "data").store(byte[].class))
                : wideHolder(carrier, () -> out.push(site).push(index).call(CallSite.class, "argumentType", int.class));
        return () -> {
            out.push(holder);
            reads.forEach(Runnable::run);
            out.call(carrier, "load", elements).push(holder);
        };
    }

    /** Each iteration pushes the row's element. */
    private Runnable read(Local array, Local vector, Encoding encoding) {
        Class<?> element = array.type().componentType();
        return switch (encoding) {
            case FLAT -> () -> out.push(array).push(row).loadElement(element);
            case CONSTANT ->
                pushing(out.push(array).push(0).loadElement(element).store(element));
            case DICTIONARY -> {
                out.push(vector).cast(DictionaryVector.class);
                Local ids = out.call(DictionaryVector.class, "ids").store(int[].class);
                yield () -> out.push(array)
                        .push(ids)
                        .push(row)
                        .loadElement(int.class)
                        .loadElement(element);
            }
        };
    }

    private Local wideHolder(Class<?> carrier, Runnable pushType) {
        if (carrier == Timestamp.class) {
            return out.construct(Timestamp.class);
        }
        pushType.run();
        return out.construct(Decimal.class, out.store(SqlType.class));
    }

    /** Writes every row down and counts only the true ones, which needs no branch. */
    private Runnable callAndSelect() {
        Local selected = fromFrame("output", int[].class);
        return () -> {
            out.call(method.method()).convert(method.resultClass(), int.class);
            out.push(selected).push(selectedCount).push(row).storeElement(int.class);
            out.push(selectedCount).code().iadd();
            out.assign(selectedCount);
        };
    }

    private Runnable callAndStore() {
        List<Local> arrays = arraysOf(fromFrame("output", vectorClass(shape.result())), shape.result());
        Class<?> carrier = method.resultClass();
        if (carrier.isPrimitive()) {
            Class<?> element = arrays.getFirst().type().componentType();
            return () -> write(
                    arrays.getFirst(),
                    pushing(out.call(method.method()).convert(carrier, element).store(element)));
        }
        if (carrier == TextBuilder.class) {
            return callAndStoreText(arrays.getFirst(), arrays.getLast());
        }
        if (carrier == Text.class) {
            return () -> writeFields(out.call(method.method()).store(Text.class), List.of("start", "length"), arrays);
        }
        Local holder = wideHolder(carrier, () -> out.push(site).call(CallSite.class, "resultType"));
        List<String> fields = carrier == Timestamp.class ? List.of("seconds", "nanos") : List.of("high", "low");
        return () -> {
            out.push(holder).call(method.method());
            // A DECIMAL in one long is the low half.
            writeFields(holder, fields.subList(fields.size() - arrays.size(), fields.size()), arrays);
        };
    }

    private Runnable callAndStoreText(Local starts, Local lengths) {
        Local text = fromFrame("text", TextBuilder.class);
        return () -> {
            Local start = out.push(text).call(TextBuilder.class, "length").store(int.class);
            out.push(text).call(method.method());
            write(starts, pushing(start));
            write(
                    lengths,
                    () -> out.push(text)
                            .call(TextBuilder.class, "length")
                            .push(start)
                            .code()
                            .isub());
        };
    }

    private void writeFields(Local holder, List<String> fields, List<Local> arrays) {
        for (int i = 0; i < fields.size(); i++) {
            String field = fields.get(i);
            write(arrays.get(i), () -> out.push(holder).call(holder.type(), field));
        }
    }

    private void write(Local array, Runnable pushValue) {
        out.push(array).push(row);
        pushValue.run();
        out.storeElement(array.type().componentType());
    }

    private Local fromFrame(String component, Class<?> type) {
        return out.push(frame).call(Kernel.Frame.class, component).cast(type).store(type);
    }

    /** The arrays of a flat vector that have a slot for each row. */
    private List<Local> arraysOf(Local vector, Layout layout) {
        return switch (layout) {
            case LONG -> List.of(array(vector, "values", long[].class));
            case DOUBLE -> List.of(array(vector, "values", double[].class));
            case WIDE -> List.of(array(vector, "highs", long[].class), array(vector, "lows", long[].class));
            case BYTES -> List.of(array(vector, "starts", int[].class), array(vector, "lengths", int[].class));
            case LIST, STRUCT -> throw Layout.notScalar();
        };
    }

    private Local array(Local vector, String component, Class<?> type) {
        return out.push(vector).call(vector.type(), component).store(type);
    }

    private static Class<?> vectorClass(Layout layout) {
        return switch (layout) {
            case LONG -> LongVector.class;
            case DOUBLE -> DoubleVector.class;
            case WIDE -> WideVector.class;
            case BYTES -> BytesVector.class;
            case LIST, STRUCT -> throw Layout.notScalar();
        };
    }
}
