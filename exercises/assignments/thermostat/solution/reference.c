struct Reading { short tenths; short target; char heating; };
extern short SENSOR_PORT;
extern unsigned char STATUS_PORT;
extern unsigned LAMP_PORT;

int read_sensor(struct Reading *out) {
    if (SENSOR_PORT < 0) return 1;
    out->tenths = SENSOR_PORT / 4 - 400;
    out->target = 10 * (STATUS_PORT & 31);
    out->heating = STATUS_PORT >> 7;
    return 0;
}

void set_lamps(struct Reading reading) {
    unsigned lamp = reading.tenths < reading.target ? 1 : reading.tenths == reading.target ? 2 : 4;
    LAMP_PORT = lamp + (reading.heating == 1 ? 8 : 0);
}

unsigned swap_nibbles(unsigned word) { return (word & 0x0f0f0f0f) << 4 | (word >> 4 & 0x0f0f0f0f); }
