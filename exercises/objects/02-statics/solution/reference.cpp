struct Ticket { int number; static int next; static long issued; Ticket(); };
struct Printer { long columns, lines; Printer(int columns) noexcept; ~Printer(); };

int Ticket::next = 100;
long Ticket::issued;

Ticket::Ticket() : number(next++) { issued++; }

extern "C" Printer *printer(int columns) {
    static Printer only(columns);
    return &only;
}
