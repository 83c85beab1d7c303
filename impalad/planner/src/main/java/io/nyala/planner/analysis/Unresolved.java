package io.nyala.planner.analysis;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.error.Position;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypePaths;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The errors for names that mean nothing, or more than one thing. */
final class Unresolved {
    private static final int MAX_SOURCES_NAMED = 4;

    private Unresolved() {}

    /** How the error for an unknown column starts. */
    static String noColumn(String name) {
        return "no column `" + name + "`";
    }

    static NyalaException column(String name, List<Source> searched, Stream<Source> visible, Position position) {
        List<Source> sources = visible.toList();
        sources.forEach(source -> source.noteMissing(name));
        String place = searched.isEmpty() ? " is in scope" : " in " + describe(searched, " or ");
        String suggestion = Suggestions.didYouMean(name, sources.stream().flatMap(Source::names));
        return new NyalaException(ErrorCode.UNKNOWN_COLUMN, position, noColumn(name) + place + suggestion);
    }

    /** Blames the first of the names that the sources, or the nested type before it, do not have. */
    static NyalaException member(List<String> names, List<Source> sources, Position position) {
        for (int known = names.size() - 1; known > 0; known--) {
            List<String> prefix = names.subList(0, known);
            Optional<Path> path = sources.stream()
                    .flatMap(source -> Path.from(source, prefix).stream())
                    .findFirst();
            if (path.isPresent()) {
                return field(names.get(known), quoted(prefix), path.get().type(), position);
            }
        }
        return column(names.getFirst(), sources, sources.stream(), position);
    }

    static NyalaException field(String name, String owner, SqlType type, Position position) {
        String suggestion =
                Suggestions.didYouMean(name, TypePaths.members(type).stream().map(Field::name));
        return new NyalaException(
                ErrorCode.UNKNOWN_COLUMN,
                position,
                "no field `" + name + "` in " + owner + ", which is " + type + suggestion);
    }

    static NyalaException source(List<String> qualifier, Stream<Source> visible, Position position) {
        Stream<String> aliases =
                visible.map(Source::path).filter(path -> !path.isEmpty()).map(List::getLast);
        return new NyalaException(
                ErrorCode.UNKNOWN_TABLE,
                position,
                "no table or alias " + quoted(qualifier) + " is in scope"
                        + Suggestions.didYouMean(qualifier.getLast(), aliases));
    }

    static NyalaException insideCollection(List<String> names, Position position) {
        return Errors.invalid(
                position, quoted(names) + " leads into a collection: join the collection in FROM, or use a subscript");
    }

    /** @param owners the sources that have a column of that name */
    static NyalaException ambiguous(List<String> names, List<Source> owners, Position position) {
        String cause = switch (owners.size()) {
            case 0 -> "it is a field of several columns, or both a field and a column";
            case 1 -> owners.getFirst().description() + " has several columns of that name";
            default -> "it is in " + describe(owners, " and ");
        };
        return Errors.ambiguous(position, "the column " + quoted(names) + " is ambiguous: " + cause);
    }

    static String quoted(List<String> names) {
        return "`" + String.join(".", names) + "`";
    }

    static String describe(List<Source> sources, String separator) {
        return sources.size() > MAX_SOURCES_NAMED
                ? "the " + sources.size() + " tables"
                : sources.stream().map(Source::description).collect(Collectors.joining(separator));
    }
}
