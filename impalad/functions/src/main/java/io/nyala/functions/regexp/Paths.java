package io.nyala.functions.regexp;

import io.nyala.columns.memory.MemoryAccount;
import io.nyala.functions.regexp.Program.Instruction;
import io.nyala.functions.regexp.Program.Operation;

/**
 * The paths through a program that have reached one place in a text, in the order of their priority. Each waits at an
 * instruction that takes a character, or has matched. Of two that meet, only the first goes on: that bounds the work.
 */
final class Paths {
    private final MemoryAccount memory;
    private Instruction[] instructions = new Instruction[0];
    private int slots;
    private int size;
    private int[] waiting = new int[0];
    private int[] saved = new int[0];

    /** An instruction has been visited at this place if its mark is the current round. */
    private long[] marks = new long[0];

    private long round;

    /** Pairs of work to do: an instruction to visit, or the complement of a slot and the value to restore to it. */
    private int[] stack = new int[0];

    Paths(MemoryAccount memory) {
        this.memory = memory;
    }

    /** Makes room for a program, of whose slots the first few are kept. */
    void prepare(Program program, int keptSlots) {
        instructions = program.instructions();
        slots = keptSlots;
        waiting = memory.grow(waiting, instructions.length);
        saved = memory.grow(saved, (long) instructions.length * slots);
        marks = memory.grow(marks, instructions.length);
        stack = memory.grow(stack, 2L * instructions.length + 2);
        clear();
    }

    void clear() {
        size = 0;
        round++;
    }

    int size() {
        return size;
    }

    Instruction instruction(int path) {
        return instructions[waiting[path]];
    }

    /** The slots of all paths, one after another. */
    int[] saved() {
        return saved;
    }

    /**
     * Adds all paths that lead from an instruction without taking a character.
     *
     * @param from holds the slots so far, from {@code offset} on. They are changed on the way, and restored
     */
    void add(int entry, int properties, int position, int[] from, int offset) {
        int top = 0;
        stack[top++] = entry;
        top++;
        while (top > 0) {
            top -= 2;
            int at = stack[top];
            if (at < 0) {
                from[offset + ~at] = stack[top + 1];
                continue;
            }
            while (marks[at] != round) {
                marks[at] = round;
                Instruction instruction = instructions[at];
                Operation operation = instruction.operation();
                int argument = instruction.argument();
                if (operation == Operation.TAKE || operation == Operation.MATCH) {
                    keep(at, from, offset);
                    break;
                } else if (operation == Operation.FORK) {
                    stack[top] = argument;
                    top += 2;
                } else if (operation == Operation.SAVE && argument < slots) {
                    stack[top++] = ~argument;
                    stack[top++] = from[offset + argument];
                    from[offset + argument] = position;
                } else if (operation == Operation.CHECK && (properties & argument) == 0) {
                    break;
                }
                at = instruction.next();
            }
        }
    }

    private void keep(int at, int[] from, int offset) {
        for (int slot = 0; slot < slots; slot++) {
            saved[size * slots + slot] = from[offset + slot];
        }
        waiting[size++] = at;
    }
}
