/* virtual_uno: a compiled sketch on a simulated Arduino Uno (ATmega328P, 16 MHz) or, with -m, a Mega.
 * Serial port on a pty, commands on stdin, time-stamped events on stdout. See docs/internals/testing.md.
 * Build: cc -O2 -o virtual_uno virtual_uno.c -I/usr/include/simavr -lsimavr -lelf */
#define _GNU_SOURCE
#include <err.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>
#include <avr_adc.h>
#include <avr_ioport.h>
#include <avr_uart.h>
#include <sim_elf.h>
#include <sim_hex.h>

enum { US = 16, MS = 16000, QUEUE = 4096, PINS = 20 };          /* times are in CPU cycles */
enum { MCUSR = 0x54, UCSR0A = 0xC0, UBRR0 = 0xC4, PORF = 1, EXTRF = 2 };
enum { EDGE, SENSOR, TX_END, RX_START, RX_END };
static const char UNO[] = "D0D1D2D3D4D5D6D7B0B1B2B3B4B5C0C1C2C3C4C5";    /* each pin's port and bit */
static const char MEGA[] = "E0E1E4E5G5E3H3H4H5H6B4B5B6B7J1J0H1H0D3D2", *wiring = UNO;
static struct event { uint64_t at; int kind, a, b; } queue[QUEUE];
static avr_t *avr;
static avr_uart_t *uart;
static uint64_t tx_free, rx_free, wait_until, boot_at;
static int queued, pty = -1, watch, hosts, waiting, stepped, no_auto_reset;
static avr_ioport_t *ports[26];
static uint8_t driven[26], driven_high[26], outputs[PINS], high[PINS];
static const char *link_path;
static struct { int trigger, echo; double us; } sonar = {.trigger = -1};
static struct { int latch, clock, data, held, shifting; } nes = {.latch = -1, .clock = -1};
static double charge_us[PINS];
static uint64_t charged_at[PINS];

#define SAY(format, ...) printf("%.2f " format "\n", avr->cycle / (double)US, ##__VA_ARGS__)
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define PORT_OF(pin) (wiring[2 * (pin)] - 'A')
#define BIT_OF(pin) (wiring[2 * (pin) + 1] - '0')
#define DDR(p) avr->data[ports[p]->r_ddr]
#define PORT(p) avr->data[ports[p]->r_port]
#define PORT_IRQ(p, n) avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('A' + (p)), n)

static void schedule(uint64_t at, int kind, int a, int b) {     /* the soonest is kept last */
    if (queued == QUEUE) errx(1, "too many pending events");
    int i = queued++;
    for (; i && queue[i - 1].at <= at; i--) queue[i] = queue[i - 1];
    queue[i] = (struct event){at, kind, a, b};
    if (kind == SENSOR) avr->run_cycle_count = 1;               /* or this batch of instructions would run past it */
}

/* Something outside holds the pin at 0 or 1, or lets go of it (-1): it then reads HIGH only if its pull-up is on. */
static void drive(int pin, int level) {
    int p = PORT_OF(pin), bit = BIT_OF(pin);
    driven[p] = (driven[p] & ~(1 << bit)) | (level >= 0) << bit;
    driven_high[p] = (driven_high[p] & ~(1 << bit)) | (level > 0) << bit;
    avr_ioport_external_t outside = {.name = 'A' + p, .mask = driven[p], .value = driven_high[p]};
    avr_ioctl(avr, AVR_IOCTL_IOPORT_SET_EXTERNAL('A' + p), &outside);
    if (!(DDR(p) >> bit & 1)) avr_raise_irq(PORT_IRQ(p, bit), level < 0 ? PORT(p) >> bit & 1 : level);
}
static void set_contact(int pin, int closed) {                  /* a switch from the pin to ground */
    drive(pin, closed ? 0 : -1);
    SAY("in %d %s", pin, closed ? "closed" : "open");
}

/* An HC-SR04 sends its burst for 450 us after a trigger of 10 us or more, then holds Echo high until it returns. */
static void trigger_sonar(int level) {
    static uint64_t rose_at, busy_until;
    if (level) rose_at = avr->cycle;
    if (level || !sonar.us || avr->cycle - rose_at < 10 * US || avr->cycle < busy_until) return;
    schedule(avr->cycle + 450 * US, SENSOR, sonar.echo, 1);
    schedule(busy_until = avr->cycle + (450 + sonar.us) * US, SENSOR, sonar.echo, 0);
}
/* An NES pad's 4021 shift register loads the buttons on the latch and moves on at each rising clock. Held is low. */
static void step_nes(int pin) {
    nes.shifting = pin == nes.latch ? nes.held : nes.shifting >> 1 | 128;
    drive(nes.data, !(nes.shifting & 1));
}
/* A capacitance with a resistor to 5 V: once the board stops draining it, it reads low for its charging time. */
static void start_charging(int pin) {
    drive(pin, 0);
    schedule(charged_at[pin] = avr->cycle + charge_us[pin] * US, SENSOR, pin, 1);
}

static void on_port(avr_irq_t *irq, uint32_t value, void *port) {
    int p = (intptr_t)port, is_port = irq->irq == IOPORT_IRQ_REG_PORT;
    int ddr = is_port ? DDR(p) : value, levels = ddr & (is_port ? value : PORT(p));
    for (int pin = 0; pin < PINS; pin++) {
        if (PORT_OF(pin) != p) continue;
        int level = levels >> BIT_OF(pin) & 1, was_output = outputs[pin];
        outputs[pin] = ddr >> BIT_OF(pin) & 1;
        if (charge_us[pin] && was_output && !outputs[pin]) start_charging(pin);
        if (level == high[pin]) continue;
        high[pin] = level;
        if (pin == sonar.trigger) trigger_sonar(level);
        if (pin != nes.latch && pin != nes.clock) SAY("out %d %d", pin, level);
        else if (level) step_nes(pin);                          /* too many edges to print */
    }
}

/* analogWrite(), read from the timer registers: simavr has no phase-correct PWM waveform. */
static struct { int pin, control, bit, compare, duty; } pwm[] = {
    {3, 0xB0, 5, 0xB4, 0}, {5, 0x44, 5, 0x48, 0},  {6, 0x44, 7, 0x47, 0},
    {9, 0x80, 7, 0x88, 0}, {10, 0x80, 5, 0x8A, 0}, {11, 0xB0, 7, 0xB3, 0}};
static void on_timer(avr_irq_t *, uint32_t, void *) {
    for (int i = 0; i < 6 && wiring == UNO; i++) {
        int duty = avr->data[pwm[i].control] >> pwm[i].bit & 1 ? avr->data[pwm[i].compare] : 0;
        if (duty != pwm[i].duty) SAY("pwm %d %d", pwm[i].pin, pwm[i].duty = duty);
    }
}

/* One 8N1 byte at the sketch's baud rate. simavr would count 11 bits; the wire has 10. */
static uint64_t byte_time(void) {
    int divisor = 1 + (avr->data[UBRR0] | (avr->data[UBRR0 + 1] & 15) << 8);
    return uart->cycles_per_byte = 10 * divisor * (avr->data[UCSR0A] & 2 ? 8 : 16);
}
static void on_tx(avr_irq_t *, uint32_t byte, void *) {
    tx_free = MAX(tx_free, avr->cycle) + byte_time();
    schedule(tx_free, TX_END, byte, 0);
}
static void to_board(int byte) {
    schedule(rx_free = MAX(rx_free, avr->cycle), RX_START, byte, 0);
    schedule(rx_free += byte_time(), RX_END, byte, 0);
}

/* Every reset, the watchdog's too. simavr would keep stale pin levels and lose the pull-ups. */
static void on_reset(avr_io_t *) {
    for (int p = 0; p < 26; p++)
        for (int n = 0; ports[p] && n < IOPORT_IRQ_COUNT; n++) avr_raise_irq(PORT_IRQ(p, n), 0);
    on_timer(NULL, 0, NULL);
    avr->run_cycle_limit = MS;                                  /* batch instructions: less CPU */
    SAY("reset");
}
static void reset(int cause) {                                  /* 65 ms: the Uno's start-up fuses */
    avr_reset(avr);
    avr->data[MCUSR] = cause;
    boot_at = avr->cycle + 65 * MS;
}
static void unplug(void) {
    if (pty < 0) return;
    if (link_path) unlink(link_path);
    close(pty), close(watch);
    pty = -1, hosts = 0;
}
static void on_signal(int number) { unplug(), _exit(128 + number); }
static void plug(void) {
    struct termios raw;
    pty = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
    if (pty < 0 || grantpt(pty) || unlockpt(pty)) err(1, "pty");
    tcgetattr(pty, &raw), cfmakeraw(&raw), tcsetattr(pty, TCSANOW, &raw);
    watch = inotify_init1(IN_NONBLOCK);
    if (inotify_add_watch(watch, ptsname(pty), IN_OPEN | IN_CLOSE) < 0) err(1, "inotify");
    if (link_path && readlink(link_path, &(char){0}, 1) > 0) unlink(link_path);
    if (link_path && symlink(ptsname(pty), link_path)) err(1, "%s", link_path);
    SAY("pty %s", ptsname(pty));
    reset(PORF);
}
static void serve_pty(void) {
    struct pollfd fd = {pty, POLLIN, 0};
    uint8_t bytes[32];
    for (struct inotify_event e; read(watch, &e, sizeof e) > 0;)
        if (e.mask & IN_CLOSE && hosts && !--hosts) SAY("closed");
        else if (e.mask & IN_OPEN && !hosts++) {                /* the first open stands in for DTR */
            SAY("opened");
            if (!no_auto_reset) reset(EXTRF);
        }
    if (poll(&fd, 1, 0) > 0 && fd.revents & POLLHUP && hosts) hosts = 0, SAY("closed");
    if (fd.revents & POLLIN && rx_free < avr->cycle + 2 * MS)
        for (int n = read(pty, bytes, sizeof bytes), i = 0; i < n; i++) to_board(bytes[i]);
}

static void command(char *line) {
    char word[16], *end;
    double v[256];
    int n = 0, used;
    if (sscanf(line, "%15s%n", word, &used) < 1) return;
    for (line += used; n < 256 && (v[n] = strtod(line, &end)) >= 0 && v[n] < 1e12 && end != line; n++)
        line = end;
    if (line[strspn(line, " \t\r\n")]) n = -1;                  /* something that is no number */
#define IS(name, arguments_fit) (!strcmp(word, name) && (arguments_fit))
    if (IS("press", n > 0 && n % 2 && v[0] < PINS) || IS("release", n > 0 && n % 2 && v[0] < PINS))
        for (int i = 0; i < n; i++)                             /* v[1...]: when the contact flips */
            schedule(avr->cycle + (uint64_t)(i ? v[i] * US : 0), EDGE, v[0], (*word == 'p') ^ (i & 1));
    else if (IS("analog", n == 2 && v[0] < 8 && v[1] <= 5000))
        avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_ADC_GETIRQ, v[0]), v[1]);
    else if (IS("sonar", n == 3 && v[0] < PINS && v[1] < PINS))
        sonar.trigger = v[0], sonar.echo = v[1], sonar.us = v[2], drive(sonar.echo, 0);
    else if (IS("nes", n == 4 && v[0] < PINS && v[1] < PINS && v[2] < PINS))
        nes.latch = v[0], nes.clock = v[1], nes.data = v[2], nes.held = v[3];
    else if (IS("charge", n == 2 && v[0] < PINS)) charge_us[(int)v[0]] = v[1];
    else if (IS("send", n > 0)) for (int i = 0; i < n; i++) to_board((uint64_t)v[i] & 255);
    else if (IS("wait", n == 1)) waiting = 1, wait_until = avr->cycle + (uint64_t)(v[0] * US);
    else if (IS("reset", n == 0)) reset(EXTRF);
    else if (IS("unplug", n == 0 && pty >= 0)) unplug(), reset(PORF), SAY("unplugged");
    else if (IS("plug", n == 0 && pty < 0)) plug();
    else if (IS("quit", n == 0)) exit(0);
    else SAY("error %s", word);
}

static avr_cycle_count_t brake(avr_t *, avr_cycle_count_t when, void *) { return when + 1; }
static void no_sleep(avr_t *, avr_cycle_count_t) {}
static void run_until(uint64_t end) {
    for (;;) {
        while (queued && queue[queued - 1].at <= avr->cycle) {
            struct event e = queue[--queued];
            if (e.kind == EDGE) set_contact(e.a, e.b);
            else if (e.kind == SENSOR) { if (avr->cycle >= charged_at[e.a]) drive(e.a, e.b); }
            else if (e.kind == RX_START) avr_raise_irq(uart->io.irq + UART_IRQ_INPUT, e.a);
            else SAY("%s %02x", e.kind == TX_END ? "tx" : "rx", e.a);
            if (e.kind == TX_END && hosts && write(pty, &(uint8_t){e.a}, 1) < 0) SAY("overflow");
        }
        if (avr->cycle >= end) return;
        uint64_t stop = queued ? MIN(end, queue[queued - 1].at) : end;
        if (pty < 0 || avr->cycle < boot_at) { avr->cycle = pty < 0 ? stop : MIN(stop, boot_at); continue; }
        avr_cycle_timer_register(avr, stop - avr->cycle, brake, NULL);  /* ends a batch or a sleep */
        for (int before = queued; avr->cycle < stop && queued == before;)
            if (avr_run(avr) >= cpu_Done) SAY("crashed"), exit(1);
    }
}
static void pace(void) {                        /* sleep until the wall clock has caught up */
    static int64_t origin;
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    int64_t offset = t.tv_sec * 1000000LL + t.tv_nsec / 1000 - avr->cycle / US;
    if (origin && offset > origin + 100000) SAY("lag %lld", (long long)(offset - origin)), origin = 0;
    if (!origin) origin = offset;
    if (offset < origin) usleep(origin - offset);
}

static uint32_t load(const char *path) {        /* returns the lowest address loaded */
    elf_firmware_t elf = {0};
    ihex_chunk_p chunk = &(ihex_chunk_t){0};
    int n = 1;
    if (strstr(path, ".hex")) chunk = NULL, n = read_ihex_chunks(path, &chunk);
    else if (!elf_read_firmware(path, &elf)) *chunk = (ihex_chunk_t){elf.flashbase, elf.flash, elf.flashsize};
    if (n < 1 || !chunk->size) errx(1, "cannot load %s", path);
    for (int i = 0; i < n; i++) {
        if (chunk[i].baseaddr + chunk[i].size > avr->flashend + 1) errx(1, "%s overflows the flash", path);
        avr_loadcode(avr, chunk[i].data, chunk[i].size, chunk[i].baseaddr);
    }
    return chunk->baseaddr;
}
static void errors_only(avr_t *, int level, const char *format, va_list args) {
    if (level <= LOG_ERROR) vfprintf(stderr, format, args);
}

int main(int argc, char **argv) {
    const char *boot = NULL, *usage = "usage: [-s] [-n] [-m] [-l LINK] [-b BOOT.hex] [SKETCH.elf|.hex]";
    for (int c; (c = getopt(argc, argv, "snml:b:")) != -1;)
        if (c == 's') stepped = 1;
        else if (c == 'n') no_auto_reset = 1;
        else if (c == 'm') wiring = MEGA;
        else if (c == 'l') link_path = optarg;
        else if (c == 'b') boot = optarg;
        else errx(2, "%s", usage);
    if (optind == argc && !boot) errx(2, "%s", usage);
    avr_global_logger_set(errors_only);
    avr_init(avr = avr_make_mcu_by_name(wiring == UNO ? "atmega328p" : "atmega2560"));
    avr->frequency = 1000 * MS, avr->vcc = avr->avcc = avr->aref = 5000, avr->sleep = no_sleep;
    if (optind < argc) load(argv[optind]);
    if (boot) avr->reset_pc = load(boot);
    for (avr_io_t *io = avr->io_port; io; io = io->next)
        if (!strcmp(io->kind, "uart") && ((avr_uart_t *)io)->name == '0') uart = (avr_uart_t *)io;
        else if (!strcmp(io->kind, "port")) ports[((avr_ioport_t *)io)->name - 'A'] = (avr_ioport_t *)io;
    uart->flags = 0;                            /* no console echo, no usleep() on polling */
    avr_irq_register_notify(uart->io.irq + UART_IRQ_OUTPUT, on_tx, NULL);
    for (intptr_t p = 0; p < 26; p++) {
        if (!ports[p]) continue;
        avr_irq_register_notify(PORT_IRQ(p, IOPORT_IRQ_REG_PORT), on_port, (void *)p);
        avr_irq_register_notify(PORT_IRQ(p, IOPORT_IRQ_DIRECTION_ALL), on_port, (void *)p);
    }
    for (int i = 0; i < 12; i++) {
        int address = i & 1 ? pwm[i / 2].compare : pwm[i / 2].control;
        avr_irq_register_notify(avr_iomem_getirq(avr, address, NULL, AVR_IOMEM_IRQ_ALL), on_timer, NULL);
    }
    avr_register_io(avr, &(avr_io_t){.kind = "rig", .reset = on_reset});
    setvbuf(stdin, NULL, _IONBF, 0);            /* so that poll() sees every pending line */
    signal(SIGINT, on_signal), signal(SIGTERM, on_signal), signal(SIGPIPE, on_signal);
    atexit(unplug), plug();
    for (char line[4096];;) {                   /* one pass is at most 1 ms of simulated time */
        while (!waiting && (fflush(stdout), poll(&(struct pollfd){0, POLLIN, 0}, 1, -stepped) > 0))
            if (fgets(line, sizeof line, stdin)) command(line), run_until(avr->cycle);
            else exit(0);
        if (pty >= 0) serve_pty();
        run_until(waiting ? MIN(wait_until, avr->cycle + MS) : avr->cycle + MS);
        if (waiting && avr->cycle >= wait_until) waiting = 0, SAY("done");
        if (!stepped) fflush(stdout), pace();
    }
}
