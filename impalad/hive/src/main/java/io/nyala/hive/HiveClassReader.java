package io.nyala.hive;

import io.nyala.functions.user.UserClass;
import io.nyala.functions.user.UserClassReader;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;

/** Tells Hive's two kinds of scalar function apart. */
@SuppressWarnings("deprecation") // Hive has deprecated UDF, and most functions in use still extend it.
public final class HiveClassReader implements UserClassReader {
    @Override
    public UserClass read(Class<?> type) {
        if (GenericUDF.class.isAssignableFrom(type)) {
            return new GenericClass(type.asSubclass(GenericUDF.class));
        }
        if (UDF.class.isAssignableFrom(type)) {
            return new SimpleClass(type);
        }
        throw new NyalaException(
                ErrorCode.INVALID_QUERY,
                "the class %s extends neither %s nor %s"
                        .formatted(type.getName(), UDF.class.getName(), GenericUDF.class.getName()));
    }

    static boolean isDeterministic(Class<?> type) {
        UDFType traits = type.getAnnotation(UDFType.class);
        return traits == null || (traits.deterministic() && !traits.stateful());
    }

    /** Without Hadoop's ReflectionUtils, whose cache would keep the class from being unloaded. */
    static <T> T instantiate(Class<T> type) throws Throwable {
        Constructor<T> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        try {
            return constructor.newInstance();
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }
}
