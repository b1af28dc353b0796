struct Car { Car *next; int seats; Car(int seats) noexcept; };

extern "C" Car *add_two(Car *last, int first_seats, int second_seats) {
    last->next = new Car(first_seats);
    last->next->next = new Car(second_seats);
    return last->next->next;
}
