package dev.asmgrade.runtime.cxx;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.asmgrade.abi.Place;
import dev.asmgrade.runtime.Call;
import dev.asmgrade.runtime.Definition;
import dev.asmgrade.runtime.Step;
import org.jspecify.annotations.Nullable;

/**
 * What the unordered containers ask of the library. A program sees the order of their elements, so the hashes and the
 * numbers of buckets are libstdc++'s. The policy object is a float, the greatest load, and the size for the next growth.
 */
final class HashTables {
    private static final String POLICY = "__detail::_Prime_rehash_policy::";

    /** Up to more buckets than the heap holds. */
    private static final int[] BUCKET_COUNTS = {
        2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97, 103, 109, 113,
        127, 137, 139, 149, 157, 167, 179, 193, 199, 211, 227, 241, 257, 277, 293, 313, 337, 359, 383, 409, 439, 467,
        503, 541, 577, 619, 661, 709, 761, 823, 887, 953, 1031, 1109, 1193, 1289, 1381, 1493, 1613, 1741, 1879, 2029,
        2179, 2357, 2549, 2753, 2971, 3209, 3469, 3739, 4027, 4349, 4703, 5087, 5503, 5953, 6427, 6949, 7517, 8123,
        8783, 9497, 10273, 11113, 12011, 12983, 14033, 15173, 16411, 17749, 19183, 20753, 22447, 24281, 26267, 28411,
        30727, 33223, 35933, 38873, 42043, 45481, 49201, 53201, 57557, 62233, 67307, 72817, 78779, 85229, 92203, 99733,
        107897, 116731, 126271, 136607, 147793, 159871, 172933, 187091, 202409, 218971, 236897, 256279, 277261, 299951,
        324503, 351061, 379787, 410857, 444487, 480881, 520241, 562841, 608903, 658753, 712697, 771049, 834181, 902483,
        976369, 1056323, 1142821, 1236397, 1337629, 1447153, 1565659, 1693859, 1832561, 1982627, 2144977, 2320627,
        2510653, 2716249, 2938679, 3179303, 3439651, 3721303, 4026031, 4355707, 4712381, 5098259, 5515729, 5967347,
        6456007, 6984629, 7556579, 8175383, 8844859, 9569143, 10352717, 11200489, 12117689, 13109983, 14183539,
        15345007, 16601593, 17961079, 19431899, 21023161, 22744717, 24607243, 26622317, 28802401, 31160981, 33712729,
        36473443, 39460231, 42691603, 46187573, 49969847, 54061849, 58488943, 63278561, 68460391
    };

    private HashTables() {}

    static @Nullable Definition find(CxxName name) {
        return switch (name.name()) {
            case "_Hash_bytes" ->
                Definition.leaf(name.function("size_t"), call -> {
                    byte[] bytes = call.text(call.argument(0), call.argument(1)).getBytes(ISO_8859_1);
                    return call.word() == 8 ? murmur64(bytes, call.argument(2)) : murmur32(bytes, call.intArgument(2));
                });
            case POLICY + "_M_next_bkt" ->
                Definition.leaf(name.method("size_t"), call -> buckets(call, call.argument(1)));
            case POLICY + "_M_need_rehash" ->
                Definition.of(name.method("struct { size_t needed, buckets; }"), HashTables::needRehash);
            default -> null;
        };
    }

    private static double load(Call call) {
        return Float.intBitsToFloat((int) call.memory().read(call.argument(0), 4));
    }

    private static void growAt(Call call, long buckets) {
        call.writeWord(call.argument(0) + call.word(), (long) (buckets * load(call)));
    }

    private static long buckets(Call call, long least) {
        if (least == 0) {
            return 1;
        }
        for (int count : BUCKET_COUNTS) {
            if (count >= least && least > 0) {
                growAt(call, count);
                return count;
            }
        }
        return least;
    }

    private static Step needRehash(Call call) {
        long buckets = call.argument(1);
        long elements = call.argument(2) + call.argument(3);
        long threshold = call.readWord(call.argument(0) + call.word());
        if (elements > threshold) {
            double least = Math.max(elements, threshold == 0 ? 11 : 0) / load(call);
            if (least >= buckets) {
                return Step.ReturnStruct.pair(1, buckets(call, Math.max((long) least + 1, 2 * buckets)), call.word());
            }
            growAt(call, buckets);
        }
        return Step.ReturnStruct.pair(0, 0, call.word());
    }

    /** MurmurHash64A. */
    private static long murmur64(byte[] bytes, long seed) {
        long multiplier = 0xc6a4_a793_5bd1_e995L;
        long hash = seed ^ bytes.length * multiplier;
        for (int at = 0; at < bytes.length; at += 8) {
            long word = Place.word(bytes, at, 8);
            hash = (hash ^ (at + 8 <= bytes.length ? fold(word * multiplier) * multiplier : word)) * multiplier;
        }
        return fold(fold(hash) * multiplier);
    }

    private static long fold(long bits) {
        return bits ^ bits >>> 47;
    }

    /** MurmurHash2. */
    private static int murmur32(byte[] bytes, int seed) {
        int multiplier = 0x5bd1_e995;
        int hash = seed ^ bytes.length;
        for (int at = 0; at < bytes.length; at += 4) {
            int word = (int) Place.word(bytes, at, 4);
            int mixed = word * multiplier;
            hash = at + 4 <= bytes.length
                    ? hash * multiplier ^ (mixed ^ mixed >>> 24) * multiplier
                    : (hash ^ word) * multiplier;
        }
        hash = (hash ^ hash >>> 13) * multiplier;
        return hash ^ hash >>> 15;
    }
}
