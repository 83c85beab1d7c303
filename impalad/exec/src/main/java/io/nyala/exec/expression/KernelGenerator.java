package io.nyala.exec.expression;

import static java.lang.constant.ConstantDescs.CD_Object;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;

/**
 * Makes the hidden class of a {@link Kernel}. It holds one loop, whose call the JIT inlines. For a product with a
 * constant, over some of the rows, that is:
 *
 * {@snippet :
 * for (int i = 0; i < count; i++) {
 *     int row = positions[i];
 *     out[row] = Arithmetic.multiply(left[row], right);
 * }
 * }
 */
final class KernelGenerator {
    /** The class of a kernel that is evicted is unloaded when its last query ends. */
    private static final LoadingCache<KernelShape, Kernel> KERNELS =
            Caffeine.newBuilder().maximumSize(4096).executor(Runnable::run).build(KernelGenerator::define);

    private KernelGenerator() {}

    static Kernel kernelFor(KernelShape shape) {
        return KERNELS.get(shape);
    }

    private static Kernel define(KernelShape shape) throws ReflectiveOperationException {
        // Profilers show this name.
        ClassDesc name = ClassDesc.of(
                Kernel.class.getPackageName(),
                "Kernel_" + shape.method().method().getName());
        byte[] bytes = ClassFile.of()
                .build(
                        name,
                        type -> type.withFlags(ClassFile.ACC_FINAL)
                                .withInterfaceSymbols(Bytecode.describe(Kernel.class))
                                .withMethodBody(
                                        ConstantDescs.INIT_NAME,
                                        ConstantDescs.MTD_void,
                                        0,
                                        KernelGenerator::writeConstructor)
                                .withMethodBody(
                                        "run",
                                        Bytecode.describe(int.class, Kernel.Frame.class),
                                        ClassFile.ACC_PUBLIC,
                                        code -> new LoopWriter(shape, new Bytecode(code)).write()));
        Class<?> kernel = MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
        return kernel.asSubclass(Kernel.class).getDeclaredConstructor().newInstance();
    }

    private static void writeConstructor(CodeBuilder code) {
        code.aload(0)
                .invokespecial(CD_Object, ConstantDescs.INIT_NAME, ConstantDescs.MTD_void)
                .return_();
    }
}
