package io.nyala.functions.aggregate;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;

/** What both an aggregate and a join say when they enforce a scalar subquery. */
public final class SubqueryErrors {
    private SubqueryErrors() {}

    public static NyalaException notScalar() {
        return new NyalaException(
                ErrorCode.SUBQUERY_NOT_SCALAR, "a subquery used as a value returned more than one row");
    }
}
