package dev.asmgrade.runtime.libc;

import dev.asmgrade.runtime.Call;
import dev.asmgrade.runtime.Definition;
import dev.asmgrade.runtime.Step;
import dev.asmgrade.runtime.kernel.Kernel;
import org.jspecify.annotations.Nullable;

/** The many spellings of {@code printf} and {@code scanf}, whose prototypes follow from their names. */
final class Formatted {
    private static final String FORMAT = "const char *format, ";

    private Formatted() {}

    static @Nullable Definition find(String name) {
        return switch (name) {
            case "printf",
                    "fprintf",
                    "sprintf",
                    "snprintf",
                    "dprintf",
                    "asprintf",
                    "vprintf",
                    "vfprintf",
                    "vsprintf",
                    "vsnprintf",
                    "vdprintf",
                    "vasprintf" -> printer(name, false);
            case "__printf_chk",
                    "__fprintf_chk",
                    "__sprintf_chk",
                    "__snprintf_chk",
                    "__dprintf_chk",
                    "__asprintf_chk",
                    "__vprintf_chk",
                    "__vfprintf_chk",
                    "__vsprintf_chk",
                    "__vsnprintf_chk",
                    "__vdprintf_chk",
                    "__vasprintf_chk" -> printer(name.substring(2, name.length() - "_chk".length()), true);
            case "scanf", "fscanf", "sscanf", "vscanf", "vfscanf", "vsscanf" -> scanner(name, false);
            case "__isoc23_scanf",
                    "__isoc23_fscanf",
                    "__isoc23_sscanf",
                    "__isoc23_vscanf",
                    "__isoc23_vfscanf",
                    "__isoc23_vsscanf" -> scanner(name.substring("__isoc23_".length()), true);
            default -> null;
        };
    }

    private static Definition printer(String name, boolean fortified) {
        boolean takesList = name.startsWith("v");
        String target = name.substring(takesList ? 1 : 0, name.length() - "printf".length());
        String first = switch (target) {
            case "f" -> "FILE *stream, ";
            case "s" -> "char *buffer, ";
            case "sn" -> "char *buffer, size_t size, ";
            case "d" -> "int descriptor, ";
            case "as" -> "char **result, ";
            default -> "";
        };
        String checks = !fortified ? "" : target.startsWith("s") ? "int flag, size_t room, " : "int flag, ";
        return Definition.of(prototype(name, first + checks, takesList), call -> print(call, target, takesList));
    }

    private static String prototype(String name, String first, boolean takesList) {
        return "int " + name + "(" + first + FORMAT + (takesList ? "va_list list)" : "...)");
    }

    private static String format(Call call, boolean takesList) {
        return call.stringArgument(call.layout().arguments().size() - (takesList ? 2 : 1));
    }

    private static VarArgs rest(Call call, boolean takesList) {
        return takesList
                ? VarArgs.ofList(call, call.argument(call.layout().arguments().size() - 1))
                : VarArgs.of(call);
    }

    private static Step print(Call call, String target, boolean takesList) {
        FileStream stream = target.isEmpty()
                ? call.state().streams().stdout()
                : target.equals("f") ? Streams.argument(call, 0) : null;
        Printf printf = new Printf(call, rest(call, takesList));
        String text = printf.format(format(call, takesList));
        long length = printf.failed() ? -1 : text.length();
        if (stream != null) {
            return new Step.Return(stream.write(text) ? length : -1);
        }
        long first = call.argument(0);
        switch (target) {
            case "s" -> call.writeString(first, text);
            case "sn" -> call.writeCut(first, call.argument(1), text);
            case "d" -> {
                FileStream direct = new FileStream(call.machine(), (int) first, Kernel.O_WRONLY);
                return new Step.Return(direct.write(text) && direct.flush() ? length : -1);
            }
            default -> {
                return Allocation.duplicate(call, text, copy -> {
                    call.writeWord(first, copy);
                    return new Step.Return(copy == 0 ? -1 : length);
                });
            }
        }
        return new Step.Return(length);
    }

    private static Definition scanner(String name, boolean binaryPrefix) {
        boolean takesList = name.startsWith("v");
        String source = name.substring(takesList ? 1 : 0, name.length() - "scanf".length());
        String first = source.isEmpty() ? "" : source.equals("f") ? "FILE *stream, " : "const char *text, ";
        return Definition.leaf(prototype(name, first, takesList), call -> {
            ByteSource in = source.isEmpty()
                    ? call.state().streams().stdin()
                    : source.equals("f") ? Streams.argument(call, 0) : new StringSource(call, call.argument(0));
            return new Scanf(call, in, rest(call, takesList), binaryPrefix).scan(format(call, takesList));
        });
    }
}
