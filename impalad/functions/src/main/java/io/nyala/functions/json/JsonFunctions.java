package io.nyala.functions.json;

import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.TextBuilder;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;

/** Functions of strings that hold JSON. */
public final class JsonFunctions {
    private JsonFunctions() {}

    @Scalar(
            name = "get_json_object",
            acceptsNulls = true,
            doc = "What a path selects from a JSON document: a string as its text, another value as JSON, and several"
                    + " as an array. NULL for none, for null and for an invalid document.",
            example = "get_json_object('{\"a\": [{\"b\": 1}, {\"b\": 2}]}', '$.a[*].b') -> [1,2]")
    public static void getJsonObject(Text document, Text path, JsonSelector selector, Nulls nulls, TextBuilder result) {
        if (nulls.isNull(0) || document.length() == 0) {
            nulls.returnNull();
            return;
        }
        if (nulls.isNull(1)) {
            throw new NyalaException(ErrorCode.INVALID_VALUE, "the JSON path is NULL");
        }
        int start = result.length();
        if (!selector.select(document, path, nulls, result)) {
            result.truncate(start);
            nulls.returnNull();
        }
    }
}
