package io.nyala.functions.call;

import io.nyala.columns.Value;
import io.nyala.metadata.type.SqlType;
import java.util.List;
import java.util.Optional;

/**
 * All that is known of a call before its first row.
 *
 * @param constants the value of each argument that is a literal
 */
public record CallSite(List<SqlType> argumentTypes, SqlType resultType, List<Optional<Value>> constants) {
    public SqlType argumentType(int index) {
        return argumentTypes.get(index);
    }
}
