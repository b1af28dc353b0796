package dev.asmgrade.runtime;

import dev.asmgrade.abi.CallLayout;

/** A library function. It knows no registers, so it serves both ABIs, and it uses checked memory. */
public record Model(CallLayout layout, Body body) {
    public interface Body {
        Step run(Call call);
    }
}
