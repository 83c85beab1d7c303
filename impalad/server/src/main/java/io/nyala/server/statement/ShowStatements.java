package io.nyala.server.statement;

import io.nyala.server.session.Option;
import io.nyala.server.session.Options;
import io.nyala.sql.tree.Identifier;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** The statements that list names and settings, with Impala's result columns. */
final class ShowStatements {
    private final StatementContext context;

    ShowStatements(StatementContext context) {
        this.context = context;
    }

    /** impala-shell sends SET ALL when it connects, and takes no more than Impala's three columns. */
    Result options(boolean all) {
        String[] columns = {"option", "value", "level", "description"};
        int width = all ? 3 : 4;
        ResultBuilder result = ResultBuilder.ofText(Arrays.copyOf(columns, width));
        for (Option<?> option : Options.all()) {
            Object value = context.options().get(option);
            String text = value instanceof Boolean on ? (on ? "1" : "0") : value.toString();
            Object[] row = {option.name(), text, "REGULAR", option.description()};
            result.add(Arrays.copyOf(row, width));
        }
        return result.build();
    }

    Result databases(Optional<String> pattern) {
        Predicate<String> wanted = NamePattern.ofShow(pattern.orElse("*"));
        ResultBuilder result = ResultBuilder.ofText("name", "comment");
        context.catalog().databaseComments().forEach((name, comment) -> {
            if (wanted.test(name) && context.permit().access().seesDatabase(name)) {
                result.add(name, comment);
            }
        });
        return result.build();
    }

    Result tables(Optional<Identifier> database, Optional<String> pattern) {
        return names(context.visible()::tableNames, database, pattern);
    }

    Result views(Optional<Identifier> database, Optional<String> pattern) {
        return names(context.visible()::viewNames, database, pattern);
    }

    private Result names(
            Function<String, List<String>> lister, Optional<Identifier> database, Optional<String> pattern) {
        List<String> names = database.map(
                        named -> StatementContext.at(named.position(), () -> lister.apply(named.name())))
                .orElseGet(() -> lister.apply(context.database()));
        return ResultBuilder.lines(
                "name",
                names.stream().filter(NamePattern.ofShow(pattern.orElse("*"))).toList());
    }
}
