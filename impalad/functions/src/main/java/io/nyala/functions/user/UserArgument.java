package io.nyala.functions.user;

import io.nyala.columns.ConstantVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Value;
import io.nyala.metadata.type.SqlType;
import java.util.Optional;

/**
 * What is known of an argument before the first row.
 *
 * @param constant its one value, if it is a constant
 */
public record UserArgument(SqlType type, Optional<FlatVector> constant) {
    public static UserArgument of(SqlType type, Optional<Value> constant) {
        return new UserArgument(
                type, constant.map(value -> ConstantVector.of(type, value, 1).value()));
    }
}
