package io.nyala.planner.analysis;

import io.nyala.columns.JavaValues;
import io.nyala.functions.Coercion;
import io.nyala.functions.ValueText;
import io.nyala.functions.call.Settings;
import io.nyala.metadata.error.Position;
import io.nyala.metadata.table.Catalog;
import io.nyala.metadata.type.SqlType;
import io.nyala.planner.expression.ColumnAllocator;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.Literal;
import io.nyala.planner.simplify.Simplifier;
import io.nyala.proto.SourceProto.Constant;
import io.nyala.proto.SourceProto.PointInTime;
import io.nyala.sql.DeepStack;
import io.nyala.sql.tree.Expression;
import io.nyala.sql.tree.Relation;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Computes the constants that a statement passes to a table's source. Errors call each {@code subject}. */
public final class SourceConstants {
    private static final Pattern TIME = Pattern.compile("\\d{4}-\\d\\d?-\\d\\d?([ T].*)?");

    private final Environment environment;

    public SourceConstants(Catalog catalog, Settings settings) {
        this(Environment.of(new Analysis(catalog, settings, new ColumnAllocator(), new Budget())));
    }

    SourceConstants(Environment environment) {
        this.environment = environment;
    }

    /** In the type in which it was written. */
    public Constant of(Expression expression, String subject) {
        return encode(evaluate(expression, subject, UnaryOperator.identity()));
    }

    /** In the column's type, which must hold it. */
    public Constant defaultValue(Expression expression, SqlType type) {
        Position position = expression.position();
        return encode(evaluate(expression, "DEFAULT", value -> {
            if (!Coercion.canCastImplicitly(value.type(), type)
                    && !(value.type().isText() && type.isText())) {
                throw Errors.mismatch(
                        position, "a column of type " + type + " cannot have a DEFAULT of type " + value.type());
            }
            return Casts.implicit(value, type, position);
        }));
    }

    /** A time, also one in a string, is moved to UTC. */
    public Constant argument(Expression expression) {
        Literal value = evaluate(expression, "an argument", UnaryOperator.identity());
        boolean isTime = switch (value.type().kind()) {
            case TIMESTAMP, DATE -> true;
            case STRING ->
                !value.isNull()
                        && TIME.matcher(ValueText.format(SqlType.STRING, value.value()))
                                .matches();
            default -> false;
        };
        return isTime
                ? io.nyala.metadata.source.Constants.of(
                        LocalDateTime.ofInstant(instant(expression, "an argument"), ZoneOffset.UTC))
                : encode(value);
    }

    /** The moment that a time stands for in the session's zone. */
    public Instant instant(Expression expression, String subject) {
        Position position = expression.position();
        Literal time = evaluate(expression, subject, value -> {
            if (!value.type().isText()
                    && !Set.of(SqlType.TIMESTAMP, SqlType.DATE, SqlType.NULL).contains(value.type())) {
                throw Errors.mismatch(position, subject + " needs a TIMESTAMP, not " + value.type());
            }
            return Casts.cast(value, SqlType.TIMESTAMP);
        });
        if (!(JavaValues.toJava(time.value(), time.type()) instanceof LocalDateTime local)) {
            throw Errors.invalid(position, subject + " needs a valid time that is not NULL");
        }
        return local.atZone(environment.analysis().settings().start().getZone()).toInstant();
    }

    PointInTime point(Relation.AsOf asOf) {
        PointInTime.Builder point = PointInTime.newBuilder();
        if (asOf.byVersion()) {
            String subject = "FOR SYSTEM_VERSION AS OF";
            return point.setVersion(Constants.integer(asOf.point(), Long.MIN_VALUE, subject, analyzer(subject)))
                    .build();
        }
        return point.setEpochMillis(
                        instant(asOf.point(), "FOR SYSTEM_TIME AS OF").toEpochMilli())
                .build();
    }

    private Literal evaluate(Expression expression, String subject, UnaryOperator<Expr> conversion) {
        Position position = expression.position();
        Expr value = DeepStack.call(
                () -> Simplifier.simplify(conversion.apply(analyzer(subject).analyze(expression))));
        return new Literal(
                Errors.at(position, () -> Calls.constant(Casts.requireScalar(value, subject, position)))
                        .orElseThrow(() -> Errors.invalid(position, subject + " must be a constant")),
                value.type());
    }

    private ExpressionAnalyzer analyzer(String subject) {
        return new Block(Namespace.EMPTY, Environment.of(environment.analysis(), environment.naming()))
                .scalars(subject);
    }

    private static Constant encode(Literal value) {
        return io.nyala.metadata.source.Constants.of(JavaValues.toJava(value.value(), value.type()));
    }
}
