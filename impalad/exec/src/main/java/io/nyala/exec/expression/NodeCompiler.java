package io.nyala.exec.expression;

import io.nyala.columns.ConstantVector;
import io.nyala.columns.Value;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.functions.BoundFunction;
import io.nyala.functions.Coercion;
import io.nyala.functions.Functions;
import io.nyala.functions.Operators;
import io.nyala.functions.call.CallSite;
import io.nyala.functions.call.Warnings;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto;
import io.nyala.proto.PlanProto.Expression;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Turns expressions into nodes, in the order of their evaluation. What is evaluated for only some rows, like a branch of
 * CASE, is compiled by a nested compiler: it may reuse earlier results from around it, but not the other way round.
 */
final class NodeCompiler {
    private final MemoryAccount memory;
    private final Warnings warnings;
    private final @Nullable NodeCompiler outer;
    private final Map<Expression, Remembered> computed = new HashMap<>();
    private int nondeterministicCalls;

    /** @param memory counts the strings that nodes make, whose size no number of rows bounds */
    NodeCompiler(MemoryAccount memory, Warnings warnings) {
        this(memory, warnings, null);
    }

    private NodeCompiler(MemoryAccount memory, Warnings warnings, @Nullable NodeCompiler outer) {
        this.memory = memory;
        this.warnings = warnings;
        this.outer = outer;
    }

    Node[] compileAll(List<Expression> expressions) {
        Node[] nodes = new Node[expressions.size()];
        for (int i = 0; i < nodes.length; i++) {
            nodes[i] = compile(expressions.get(i));
        }
        return nodes;
    }

    private Node compile(Expression expression) {
        if (expression.hasColumn() || expression.hasLiteral()) {
            return create(expression);
        }
        for (NodeCompiler scope = this; scope != null; scope = scope.outer) {
            Remembered earlier = scope.computed.get(expression);
            if (earlier != null) {
                return earlier.recall();
            }
        }
        int callsBefore = nondeterministicCalls;
        Remembered node = new Remembered(create(expression));
        if (nondeterministicCalls == callsBefore) {
            computed.put(expression, node);
        }
        return node;
    }

    private Node create(Expression expression) {
        SqlType type = Expressions.typeOf(expression);
        return switch (expression.getFormCase()) {
            case COLUMN -> new Node.Column(expression.getColumn());
            case LITERAL -> new Node.Constant(ConstantVector.of(type, Value.fromProto(expression.getLiteral()), 1));
            case CALL -> call(expression);
            case USER_CALL -> userCall(expression.getUserCall(), type);
            case AND -> conjunction(expression.getAnd().getItemsList());
            case OR -> Connective.or(nested().compileAll(expression.getOr().getItemsList()));
            case CASE_WHEN -> choice(expression.getCaseWhen(), type);
            case COALESCE ->
                new Coalesce(nested().compileAll(expression.getCoalesce().getItemsList()), type, memory);
            case IN_LIST ->
                unary(InList.of(expression.getInList()), expression.getInList().getValue());
            case IS_NULL -> unary(new NullTest(), expression.getIsNull());
            case FIELD ->
                new FieldAccess(
                        compile(expression.getField().getStruct()),
                        expression.getField().getIndex());
            case NESTED -> nestedCall(expression.getNested(), Expressions.typeOf(expression));
            case FORM_NOT_SET -> throw new NyalaException(ErrorCode.INTERNAL_ERROR, "the plan has an empty expression");
        };
    }

    private Node nestedCall(PlanProto.NestedCall call, SqlType type) {
        Node[] operands = compileAll(call.getArgumentsList());
        return switch (call.getKind()) {
            case ARRAY, MAP -> new ListConstructor(operands, type.elementType(), memory);
            case STRUCT -> new StructConstructor(operands);
            case CAST ->
                new NestedCast(
                        operands[0],
                        Expressions.typeOf(call.getArguments(0)),
                        type,
                        part -> new NodeCompiler(memory, warnings).compile(part),
                        memory);
            default -> new CollectionAccess(call.getKind(), operands, type);
        };
    }

    private NodeCompiler nested() {
        return new NodeCompiler(memory, warnings, this);
    }

    private Node unary(Operation operation, Expression operand) {
        return new Application(operation, new Node[] {compile(operand)}, true);
    }

    private Node call(Expression expression) {
        Optional<LongRange.Condition> range = LongRange.Condition.of(expression);
        if (range.isPresent()) {
            return unary(range.get().range(), range.get().operand());
        }
        List<Expression> arguments = expression.getCall().getArgumentsList();
        List<SqlType> types = arguments.stream().map(Expressions::typeOf).toList();
        SqlType type = Expressions.typeOf(expression);
        BoundFunction function = Functions.lookup(expression.getCall().getFunction(), types, type);
        if (function.name().equals(Operators.CAST) && Coercion.preservesValue(types.getFirst(), type)) {
            return compile(arguments.getFirst());
        }
        noteCall(function.isDeterministic());
        CallSite site = new CallSite(
                types, type, arguments.stream().map(Expressions::constantOf).toList());
        Operation operation = LaneComparison.accelerate(function, new FunctionCall(function, site, memory, warnings));
        return new Application(operation, compileAll(arguments), function.isDeterministic());
    }

    private Node userCall(PlanProto.UserCall call, SqlType type) {
        noteCall(call.getDeterministic());
        return new Application(
                new UserCall(call, type, memory), compileAll(call.getArgumentsList()), call.getDeterministic());
    }

    private void noteCall(boolean deterministic) {
        for (NodeCompiler scope = this; scope != null && !deterministic; scope = scope.outer) {
            scope.nondeterministicCalls++;
        }
    }

    /** Neighbouring bounds on one operand, as BETWEEN leaves them, become one test. */
    Node conjunction(List<Expression> conjuncts) {
        NodeCompiler chain = nested();
        List<Node> operands = new ArrayList<>();
        int next = 0;
        while (next < conjuncts.size()) {
            Optional<LongRange.Condition> both = next + 1 < conjuncts.size()
                    ? LongRange.Condition.ofBoth(conjuncts.get(next), conjuncts.get(next + 1))
                    : Optional.empty();
            operands.add(
                    both.isPresent()
                            ? chain.unary(both.get().range(), both.get().operand())
                            : chain.compile(conjuncts.get(next)));
            next += both.isPresent() ? 2 : 1;
        }
        return Connective.and(operands.toArray(Node[]::new));
    }

    private Node choice(PlanProto.Case choice, SqlType type) {
        NodeCompiler chain = nested();
        List<Choice.Branch> branches = new ArrayList<>();
        for (int i = 0; i < choice.getConditionsCount(); i++) {
            Node condition = chain.compile(choice.getConditions(i));
            branches.add(new Choice.Branch(condition, chain.nested().compile(choice.getResults(i))));
        }
        return new Choice(branches, chain.compile(choice.getOtherwise()), type, memory);
    }
}
