package dev.asmgrade.cpu.jit;

import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** The class around a region's method: a subclass of {@code Region}, with a constant for each {@link Effect}. */
final class RegionClass {
    static final String EFFECT = "L" + Bytecode.HOME + "ir/Effect;";

    private static final String SUPERCLASS = Bytecode.HOME + "Region";
    private static final String HANDLES = "java/lang/invoke/MethodHandles";
    private static final String LOOKUP = "L" + HANDLES + "$Lookup;";

    private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES) {
        @Override
        protected String getCommonSuperClass(String first, String second) {
            return "java/lang/Object";
        }
    };

    RegionClass() {
        writer.visit(Opcodes.V17, Opcodes.ACC_FINAL | Opcodes.ACC_SUPER, Bytecode.CLASS, null, SUPERCLASS, null);
        MethodVisitor constructor = writer.visitMethod(0, "<init>", "()V", null, null);
        constructor.visitVarInsn(Opcodes.ALOAD, 0);
        constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, SUPERCLASS, "<init>", "()V", false);
        constructor.visitInsn(Opcodes.RETURN);
        constructor.visitMaxs(0, 0);
    }

    static String effectField(int number) {
        return "effect" + number;
    }

    MethodVisitor run() {
        return writer.visitMethod(0, "run", "(L" + Bytecode.HOME + "Cpu;II)I", null, null);
    }

    byte[] finish(int effects) {
        MethodVisitor method = writer.visitMethod(Opcodes.ACC_STATIC, "<clinit>", "()V", null, null);
        for (int i = 0; i < effects; i++) {
            writer.visitField(Opcodes.ACC_STATIC | Opcodes.ACC_FINAL, effectField(i), EFFECT, null, null);
            method.visitMethodInsn(Opcodes.INVOKESTATIC, HANDLES, "lookup", "()" + LOOKUP, false);
            method.visitLdcInsn("_");
            method.visitLdcInsn(Type.getType(EFFECT));
            method.visitLdcInsn(i);
            String descriptor = "(" + LOOKUP + "Ljava/lang/String;Ljava/lang/Class;I)Ljava/lang/Object;";
            method.visitMethodInsn(Opcodes.INVOKESTATIC, HANDLES, "classDataAt", descriptor, false);
            method.visitTypeInsn(Opcodes.CHECKCAST, Type.getType(EFFECT).getInternalName());
            method.visitFieldInsn(Opcodes.PUTSTATIC, Bytecode.CLASS, effectField(i), EFFECT);
        }
        method.visitInsn(Opcodes.RETURN);
        method.visitMaxs(0, 0);
        return writer.toByteArray();
    }
}
