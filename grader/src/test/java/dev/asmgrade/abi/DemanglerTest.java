package dev.asmgrade.abi;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DemanglerTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            _Znwm                                | operator new(unsigned long)
            _ZdaPvj                              | operator delete[](void*, unsigned int)
            _ZnwmSt11align_val_tRKSt9nothrow_t   | operator new(unsigned long, std::align_val_t, std::nothrow_t const&)
            _ZN5PointC2Eii                       | Point::Point(int, int)
            _ZNK5Shape4areaEv                    | Shape::area() const
            _ZN3BoxD0Ev                          | Box::~Box()
            _ZTV3Box                             | vtable for Box
            _ZTIPKc                              | typeinfo for char const*
            _ZThn16_N4BothD1Ev                   | non-virtual thunk to Both::~Both()
            _ZTv0_n24_N4LeftD0Ev                 | virtual thunk to Left::~Left()
            _ZGVZ4mainE5count                    | guard variable for main::count
            _ZL6helperPFviE                      | helper(void (*)(int))
            _ZN12_GLOBAL__N_14workEv             | (anonymous namespace)::work()
            _Z3maxIiET_S0_S0_                    | int max<int>(int, int)
            _Z3sumRA4_Ki                         | sum(int const (&) [4])
            _Z4callM3BoxKFivE                    | call(int (Box::*)() const)
            _ZN3VecplERKS_                       | Vec::operator+(Vec const&)
            _ZNK3VeccvbEv                        | Vec::operator bool() const
            _ZZ4mainENKUliE_clEi                 | main::{lambda(int)#1}::operator()(int) const
            _Z4packIJicEEvDpOT_                  | void pack<int, char>(int&&, char&&)
            _Z4nameB5cxx11v                      | name[abi:cxx11]()
            _ZN3BufILi8EE3getEv                  | Buf<8>::get()
            _ZNSt6vectorIiSaIiEE9push_backEOi    | std::vector<int, std::allocator<int> >::push_back(int&&)
            _Z1fI1AIiEJEEv1BIJT_DpT0_EE          | void f<A<int>>(B<A<int>>)
            _ZNSolsEi                            | std::basic_ostream<char, std::char_traits<char> >::operator<<(int)
            _Z3addIiEDTplfp_fp_ET_               | decltype ({parm#1}+{parm#1}) add<int>(int)
            _Z4stepi.constprop.0                 | step(int) [clone .constprop.0]
            """)
    void agreesWithCxxfilt(String symbol, String expected) {
        assertThat(Demangler.demangle(symbol)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"main", "_Z", "_ZN3Box", "_Z99short", "_Z1fS5_", "_Z1fT_"})
    void leavesWhatItCannotRead(String symbol) {
        assertThat(Demangler.demangle(symbol)).isEqualTo(symbol);
    }

    @Test
    void leavesANameThatNestsWithoutEnd() {
        String symbol = "_Z1f" + "P".repeat(10_000) + "i";

        assertThat(Demangler.demangle(symbol)).isEqualTo(symbol);
    }
}
