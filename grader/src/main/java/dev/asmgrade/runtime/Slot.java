package dev.asmgrade.runtime;

/** A stretch of the heap, by offsets from its start: a block with its guards, or a hole. */
abstract class Slot {
    int slotStart;
    int slotEnd;

    final int slotSize() {
        return slotEnd - slotStart;
    }
}
