package io.nyala.exec.user;

import io.nyala.functions.user.UserArgument;
import io.nyala.functions.user.UserClass;
import io.nyala.functions.user.UserClassReader;
import io.nyala.functions.user.UserInstance;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.function.Signature;
import io.nyala.metadata.function.UserCode;
import io.nyala.metadata.type.SqlType;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One use of a user's class. All calls of the user's code go through it, so that whatever that throws is contained. */
public final class LoadedFunction implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(LoadedFunction.class);

    /** A step that runs the user's code. */
    public interface Step<T> {
        T run() throws Throwable;
    }

    private final UserCode code;
    private final ClassLoader loader;
    private final Runnable release;
    private final UserClass type;
    private final Queue<UserInstance> instances = new ConcurrentLinkedQueue<>();

    LoadedFunction(UserCode code, ClassLoader loader, UserClassReader reader, Runnable release) {
        this.code = code;
        this.loader = loader;
        this.release = release;
        type = guard(() -> reader.read(findClass()));
    }

    private Class<?> findClass() {
        try {
            return loader.loadClass(code.symbol());
        } catch (ClassNotFoundException _) {
            throw new NyalaException(
                    ErrorCode.UNKNOWN_FUNCTION, "no class `" + code.symbol() + "` in " + code.location());
        }
    }

    public boolean isDeterministic() {
        return guard(type::isDeterministic);
    }

    public List<Signature> fixedSignatures() {
        return type.fixedSignatures();
    }

    public List<Signature> signaturesFor(List<UserArgument> arguments) {
        return guard(() -> type.signaturesFor(arguments));
    }

    /** An instance that is closed with this. It must be called through {@link #guard}. */
    public UserInstance newInstance(List<UserArgument> arguments, SqlType result) {
        UserInstance instance = guard(() -> type.newInstance(arguments, result));
        instances.add(instance);
        return instance;
    }

    /** Runs a step with the jar's loader as the thread's, and turns any failure into that of the query. */
    public <T> T guard(Step<T> step) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            return step.run();
        } catch (NyalaException e) {
            throw new NyalaException(e.code(), e.detail());
        } catch (Throwable failure) {
            // The failure is not kept as a cause, since its stack trace would keep the jar's classes loaded.
            throw new NyalaException(ErrorCode.FUNCTION_FAILED, code.fullName() + " threw " + describe(failure));
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    private String describe(Throwable failure) {
        Throwable cause = failure.getCause();
        String place = Stream.of(failure.getStackTrace())
                .filter(frame -> Objects.equals(frame.getClassLoaderName(), loader.getName()))
                .findFirst()
                .map(frame -> ", at %s.%s(%s:%d)"
                        .formatted(
                                frame.getClassName(),
                                frame.getMethodName(),
                                frame.getFileName(),
                                frame.getLineNumber()))
                .orElse("");
        return failure + place + (cause == null ? "" : ", caused by " + cause);
    }

    @Override
    public void close() {
        for (UserInstance instance : instances) {
            try {
                var _ = guard(() -> {
                    instance.close();
                    return instance;
                });
            } catch (NyalaException e) {
                log.warn("While it was closed, {}", e.detail());
            }
        }
        instances.clear();
        release.run();
    }
}
