package dev.asmgrade.runtime.cxx;

import static dev.asmgrade.runtime.Definition.action;
import static dev.asmgrade.runtime.Definition.leaf;

import dev.asmgrade.runtime.Call;
import dev.asmgrade.runtime.Definition;
import dev.asmgrade.runtime.Machine;
import dev.asmgrade.runtime.Step;
import dev.asmgrade.source.Arch;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import org.jspecify.annotations.Nullable;

/** The ABI's functions for throwing and catching, and {@code <exception>} and the handlers of {@code <new>}. */
final class Exceptions {
    private static final String POINTER = "__exception_ptr::exception_ptr::";

    private Exceptions() {}

    static @Nullable Definition findUnmangled(String name) {
        return switch (name) {
            case "__gxx_personality_v0", "__gcc_personality_v0" ->
                Definition.of("void personality(void)", call -> {
                    throw call.unsupported("calling a personality routine directly");
                });
            case "__cxa_allocate_exception" ->
                leaf(
                        "void *__cxa_allocate_exception(size_t size)",
                        call -> state(call).allocate(call.argument(0)).address());
            case "__cxa_free_exception" ->
                action(
                        "void __cxa_free_exception(void *object)",
                        call -> state(call).free(object(call, call.argument(0))));
            case "__cxa_throw" ->
                Definition.of(
                        "void __cxa_throw(void *object, void *type, void (*destructor)(void *))",
                        call -> state(call).raise(initialise(call)));
            case "__cxa_init_primary_exception" ->
                leaf(
                        "void *__cxa_init_primary_exception(void *object, void *type, void (*destructor)(void *))",
                        call -> initialise(call).handle());
            case "__cxa_rethrow" ->
                Definition.of("void __cxa_rethrow(void)", call -> state(call).rethrow());
            case "_Unwind_Resume" ->
                Definition.of(
                        "void _Unwind_Resume(void *exception)",
                        call -> Unwinder.resume(call.machine(), inFlight(call)));
            case "__cxa_begin_catch" ->
                leaf(
                        "void *__cxa_begin_catch(void *exception)",
                        call -> state(call).beginCatch(inFlight(call)));
            case "__cxa_get_exception_ptr" ->
                leaf("void *__cxa_get_exception_ptr(void *exception)", call -> inFlight(call).caughtAddress);
            case "__cxa_end_catch" ->
                Definition.of("void __cxa_end_catch(void)", call -> state(call).endCatch(() -> Step.DONE));
            case "__cxa_current_exception_type" ->
                leaf("void *__cxa_current_exception_type(void)", call -> {
                    ExceptionObject current = state(call).current();
                    return current == null ? 0 : current.type;
                });
            case "__cxa_call_terminate", "__cxa_call_unexpected" ->
                Definition.of("void " + name + "(void *exception)", call -> {
                    if (call.argument(0) != 0) {
                        state(call).beginCatch(inFlight(call));
                    }
                    return terminate(call);
                });
            case "__cxa_bad_cast" -> thrower(StdType.BAD_CAST);
            case "__cxa_bad_typeid" -> thrower(StdType.BAD_TYPEID);
            case "__cxa_throw_bad_array_new_length" -> thrower(StdType.BAD_ARRAY_NEW_LENGTH);
            default -> null;
        };
    }

    static @Nullable Definition find(CxxName name) {
        return switch (name.identity()) {
            case "terminate()" -> Definition.of("void terminate(void)", Exceptions::terminate);
            case "get_new_handler()" -> leaf("void *get_new_handler(void)", call -> state(call).newHandler);
            case "set_new_handler(void(*)())" ->
                leaf("void *set_new_handler(void (*handler)(void))", call -> {
                    long old = state(call).newHandler;
                    state(call).newHandler = call.argument(0);
                    return old;
                });
            case "get_terminate()" -> leaf("void *get_terminate(void)", Exceptions::terminateHandler);
            case "set_terminate(void(*)())" ->
                leaf("void *set_terminate(void (*handler)(void))", call -> {
                    long old = terminateHandler(call);
                    state(call).terminateHandler = call.argument(0);
                    return old;
                });
            case "__gnu_cxx::__verbose_terminate_handler()" ->
                Definition.of("void verbose_terminate_handler(void)", call -> {
                    throw call.machine().halt(terminated(call));
                });
            case "uncaught_exceptions()" -> leaf("int uncaught_exceptions(void)", call -> state(call).uncaught);
            case "uncaught_exception()" ->
                leaf("bool uncaught_exception(void)", call -> state(call).uncaught > 0 ? 1 : 0);
            default -> findPointer(name.identity());
        };
    }

    /** {@code std::exception_ptr}, which holds the object's address. */
    private static @Nullable Definition findPointer(String identity) {
        return switch (identity) {
            case "current_exception()" ->
                Definition.of(CxxName.IN_MEMORY + " current_exception(void)", call -> {
                    ExceptionObject current = state(call).current();
                    share(call, call.resultPointer(), current == null ? 0 : current.address());
                    return call.returnInPlace(call.resultPointer());
                });
            case "rethrow_exception(__exception_ptr::exception_ptr)" ->
                Definition.of(
                        "void rethrow_exception(void *pointer)",
                        call -> state(call).raise(object(call, call.readWord(call.argument(0)))));
            case POINTER + "exception_ptr(void*)" ->
                action(
                        "void exception_ptr(void *this, void *object)",
                        call -> share(call, call.argument(0), call.argument(1)));
            case POINTER + "_M_addref()" ->
                action(
                        "void _M_addref(void *this)",
                        call -> share(call, call.argument(0), call.readWord(call.argument(0))));
            case POINTER + "_M_release()" ->
                Definition.of("void _M_release(void *this)", call -> {
                    long address = call.readWord(call.argument(0));
                    call.writeWord(call.argument(0), 0);
                    return address == 0 ? Step.DONE : state(call).release(object(call, address), () -> Step.DONE);
                });
            default -> null;
        };
    }

    static Definition thrower(StdType type) {
        return Definition.of("void thrower(void)", call -> state(call).throwStandard(type, 0));
    }

    private static CxxState state(Call call) {
        return call.state().cxx();
    }

    private static void share(Call call, long pointer, long address) {
        call.writeWord(pointer, address);
        if (address != 0) {
            object(call, address).references++;
        }
    }

    private static ExceptionObject initialise(Call call) {
        ExceptionObject exception = object(call, call.argument(0));
        exception.type = call.argument(1);
        exception.destructor = call.argument(2);
        return exception;
    }

    private static ExceptionObject object(Call call, long address) {
        ExceptionObject exception = state(call).at(address);
        if (exception == null) {
            throw noException(call, address, "pass the address that `__cxa_allocate_exception` returned");
        }
        return exception;
    }

    private static ExceptionObject inFlight(Call call) {
        ExceptionObject exception = state(call).at(ExceptionObject.addressOf(call.argument(0)));
        if (exception == null || exception.type == 0) {
            String register = call.arch() == Arch.X86_64 ? "rax" : "eax";
            throw noException(
                    call,
                    call.argument(0),
                    "pass what the landing pad was given in `" + register
                            + "`; a call in between destroys that register");
        }
        return exception;
    }

    private static Machine.Halt noException(Call call, long address, String help) {
        String message =
                "`" + call.name() + "` is given 0x" + Long.toHexString(address) + ", which is no live exception";
        return call.machine().halt(Finding.error(Kind.BAD_ADDRESS, message).help(help));
    }

    private static long terminateHandler(Call call) {
        long handler = state(call).terminateHandler;
        return handler != 0 ? handler : call.state().data().function("_ZN9__gnu_cxx27__verbose_terminate_handlerEv");
    }

    private static Step terminate(Call call) {
        return state(call).terminate(terminated(call));
    }

    private static Finding terminated(Call call) {
        Finding finding = Finding.error(Kind.ABORTED, "`std::terminate` is called, which kills the process");
        ExceptionObject current = state(call).current();
        return current == null
                ? finding.help("follow the branch that leads here, and handle that case or avoid it")
                : finding.note(
                                call.machine().program().image().lineAt(current.site),
                                current.describe(call.machine()) + " was thrown here")
                        .help("no exception may leave a destructor or a `noexcept` function: catch it inside");
    }
}
