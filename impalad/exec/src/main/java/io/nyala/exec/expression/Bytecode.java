package io.nyala.exec.expression;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** Shorthands for writing a method that calls Java code, named by its classes. */
record Bytecode(CodeBuilder code) {
    /** A local variable. */
    record Local(int slot, Class<?> type) {}

    static ClassDesc describe(Class<?> type) {
        return type.describeConstable().orElseThrow();
    }

    static MethodTypeDesc describe(Class<?> result, Class<?>... parameters) {
        return MethodType.methodType(result, parameters).describeConstable().orElseThrow();
    }

    /** Pops a value into a new variable. */
    Local store(Class<?> type) {
        Local local = new Local(code.allocateLocal(TypeKind.from(type)), type);
        assign(local);
        return local;
    }

    void assign(Local local) {
        code.storeLocal(TypeKind.from(local.type()), local.slot());
    }

    Bytecode push(Local local) {
        code.loadLocal(TypeKind.from(local.type()), local.slot());
        return this;
    }

    Bytecode push(int number) {
        code.loadConstant(number);
        return this;
    }

    Bytecode cast(Class<?> type) {
        code.checkcast(describe(type));
        return this;
    }

    /** Converts one primitive to another. A BOOLEAN's long is 0 or 1, so it converts as an int does. */
    Bytecode convert(Class<?> from, Class<?> to) {
        code.conversion(TypeKind.from(from).asLoadable(), TypeKind.from(to).asLoadable());
        return this;
    }

    Bytecode loadElement(Class<?> type) {
        code.arrayLoad(TypeKind.from(type));
        return this;
    }

    void storeElement(Class<?> type) {
        code.arrayStore(TypeKind.from(type));
    }

    Bytecode call(Class<?> owner, String name, Class<?>... parameters) {
        try {
            return call(owner.getDeclaredMethod(name, parameters));
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
    }

    Bytecode call(Method method) {
        Class<?> owner = method.getDeclaringClass();
        MethodTypeDesc type = describe(method.getReturnType(), method.getParameterTypes());
        if (Modifier.isStatic(method.getModifiers())) {
            code.invokestatic(describe(owner), method.getName(), type, owner.isInterface());
        } else {
            code.invokevirtual(describe(owner), method.getName(), type);
        }
        return this;
    }

    /** Makes an object from the given variables, in a new variable. */
    Local construct(Class<?> type, Local... arguments) {
        code.new_(describe(type)).dup();
        Arrays.stream(arguments).forEach(this::push);
        Class<?>[] parameters = Arrays.stream(arguments).map(Local::type).toArray(Class<?>[]::new);
        code.invokespecial(describe(type), ConstantDescs.INIT_NAME, describe(void.class, parameters));
        return store(type);
    }
}
