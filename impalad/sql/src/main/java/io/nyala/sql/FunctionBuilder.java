package io.nyala.sql;

import static io.nyala.sql.Tokens.tableName;

import io.nyala.metadata.function.Signature;
import io.nyala.metadata.type.SqlType;
import io.nyala.sql.grammar.ImpalaParser.CreateFunctionContext;
import io.nyala.sql.grammar.ImpalaParser.DropFunctionContext;
import io.nyala.sql.grammar.ImpalaParser.FunctionStatementContext;
import io.nyala.sql.grammar.ImpalaParser.RefreshFunctionsContext;
import io.nyala.sql.grammar.ImpalaParser.ShowCreateFunctionContext;
import io.nyala.sql.grammar.ImpalaParser.ShowFunctionsContext;
import io.nyala.sql.grammar.ImpalaParser.TypeListContext;
import io.nyala.sql.tree.FunctionStatement;
import java.util.List;
import java.util.Optional;

/** Builds the syntax tree of the statements about functions. */
final class FunctionBuilder {
    private final TypeBuilder types;

    FunctionBuilder(Nesting nesting) {
        types = new TypeBuilder(nesting);
    }

    FunctionStatement statement(FunctionStatementContext context) {
        return switch (context) {
            case CreateFunctionContext create ->
                new FunctionStatement.Create(
                        tableName(create.qualifiedName()),
                        create.ifNotExists() != null,
                        Optional.ofNullable(create.typeList())
                                .map(arguments -> new Signature(types(arguments), types.type(create.type()))),
                        Tokens.string(create.location().stop),
                        Tokens.string(create.stop));
            case DropFunctionContext drop ->
                new FunctionStatement.Drop(
                        tableName(drop.qualifiedName()),
                        drop.ifExists() != null,
                        Optional.ofNullable(drop.typeList()).map(this::types));
            case RefreshFunctionsContext refresh ->
                new FunctionStatement.Refresh(Tokens.identifier(refresh.identifier()));
            case ShowFunctionsContext show ->
                new FunctionStatement.Show(
                        show.kind == null
                                ? FunctionStatement.Kind.SCALAR
                                : Tokens.keyword(FunctionStatement.Kind.class, show.kind),
                        Optional.ofNullable(show.identifier()).map(Tokens::identifier),
                        Optional.ofNullable(show.pattern).map(Tokens::string));
            case ShowCreateFunctionContext show -> new FunctionStatement.ShowCreate(tableName(show.qualifiedName()));
            default -> throw Tokens.unhandled(context);
        };
    }

    private List<SqlType> types(TypeListContext list) {
        return list.type().stream().map(types::type).toList();
    }
}
