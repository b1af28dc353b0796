// n = 30000
/* A scanner: a jump table, and tokens with padding that are copied by value. */
struct token { long start; int length; char kind; };

static const char line[] = "for (n = 0; n < 120; n += 3) { total = total * 31 + (cells[n] - 'a') / 7; } ";
static char text[2048];
struct token tokens[2048];

__attribute__((noinline)) static void scan(long at, struct token *token) {
    token->start = at;
    token->length = 1;
    switch (text[at]) {
    case '(': token->kind = 1; break;
    case ')': token->kind = 2; break;
    case '*': token->kind = text[at + 1] == '=' ? 3 : 4; break;
    case '+': token->length += text[at + 1] == '=', token->kind = 5; break;
    case '-': token->length += text[at + 1] == '>', token->kind = 6; break;
    case '/': token->kind = 7; break;
    case '\'': token->length = 3, token->kind = 8; break;
    default:
        while (text[at] >= 'a' && text[at + token->length] >= 'a') token->length++;
        token->kind = 9;
    }
}

long kernel(long n) {
    unsigned sum = 0;
    for (int i = 0; i < 2000; i++) text[i] = line[i % (sizeof line - 1)];
    while (n--) {
        int count = 0;
        struct token token;
        for (long at = n % 3; at < 2000; at += token.length) scan(at, &token), tokens[count++] = token;
        while (count--) sum = sum * 33 + tokens[count].kind + tokens[count].length;
    }
    return sum >> 1;
}
