package dev.asmgrade.runtime.cxx;

import dev.asmgrade.runtime.Call;

record StdString(Call call, long address) {
    String text() {
        return call.text(call.readWord(address), call.readWord(address + call.word()));
    }
}
