package dev.asmgrade.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asmgrade.Desk;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogType;

/** The pages in headless Chromium, which must be on the path with its driver. */
@Tag("browser")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class BrowserTest {
    private static final String TWO_STEPS = """
            .globl main
            main:   pushq %rbx
                    movl $8, %edi
                    call _Znwm
                    movq %rax, %rbx
                    movq %rbx, %rdi
                    movl $3, %esi
                    movl $4, %edx
                    call _ZN5PointC1Eii
                    movq %rbx, %rdi
                    movl $8, %esi
                    call _ZdlPvm
                    xorl %eax, %eax
                    popq %rbx
                    ret
            _ZN5PointC1Eii:
                    movl %esi, (%rdi)
                    movl %edx, 4(%rdi)
                    ret     # <img src=x onerror="document.title='run'"></script>
            """;

    private ChromeDriver browser;
    private Desk desk;

    @BeforeAll
    void startChromium() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-dev-shm-usage",
                        "--window-size=1366,860");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
    }

    @AfterAll
    void quit() {
        browser.quit();
    }

    @BeforeEach
    void clearTheDesk(@TempDir Path folder) {
        desk = new Desk(folder);
    }

    @AfterEach
    void nothingWentWrongInThePage() {
        assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
    }

    private static File onPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() -> new AssertionError(program + " is not on the path"));
    }

    private static String bundled(String path) {
        return Desk.PROJECT.resolve(path).toString();
    }

    private void open(String page) {
        browser.get(desk.folder().resolve(page).toUri().toString());
    }

    private void press(CharSequence... keys) {
        new Actions(browser).sendKeys(keys).perform();
    }

    private WebElement find(String selector) {
        return browser.findElement(By.cssSelector(selector));
    }

    private List<String> texts(String selector) {
        return browser.findElements(By.cssSelector(selector)).stream()
                .map(WebElement::getText)
                .toList();
    }

    private WebElement register(String name) {
        return find("#registers [data-name=" + name + "]");
    }

    private String currentLine() {
        return find(".current .text").getText().strip();
    }

    @Test
    void followsTheAddressThroughTheTwoStepsOfNew() {
        desk.write("p.s", TWO_STEPS).run("trace", "p.s");
        open("trace.html");
        assertThat(register("rax").getText()).isEqualTo("undefined");
        press(Keys.RIGHT, Keys.RIGHT, Keys.RIGHT, Keys.RIGHT);
        assertThat(find("#now").getText()).contains("The library starts malloc(8)");
        press("u", "u");
        assertThat(currentLine()).isEqualTo("movq %rax, %rbx");
        String address = register("rax").getDomAttribute("data-digits");
        String colour = find("[data-name=rax] .address").getCssValue("background-color");
        assertThat(find(".region").getText()).contains("8 bytes from new", "undefined");

        press(Keys.RIGHT, Keys.RIGHT);
        assertThat(register("rdi").getDomAttribute("data-digits")).isEqualTo(address);
        assertThat(find("[data-name=rdi] .address").getCssValue("background-color"))
                .isEqualTo(colour);
        assertThat(texts("#registers .changed .name")).containsExactly("rdi");

        browser.findElements(By.cssSelector(".line .number")).get(11).click();
        press("c");
        assertThat(currentLine()).isEqualTo("call _ZdlPvm");
        assertThat(register("rsi").getText()).isEqualTo("8");
        assertThat(register("rdi").getDomAttribute("data-digits")).isEqualTo(address);
        assertThat(find(".region").getText()).contains("Point", "(3, 4)");

        press("o");
        assertThat(find(".region").getText()).contains("freed");
        press(Keys.HOME, "c");
        assertThat(find(".region").getText()).doesNotContain("freed");
        register("rbx").click();
        assertThat(currentLine()).isEqualTo("movq %rax, %rbx");
        assertThat(browser.getTitle()).endsWith("p.s");
    }

    @Test
    void playsToTheEnd() {
        desk.write("p.s", TWO_STEPS).run("trace", "p.s");
        open("trace.html");
        press("3", "p");
        browser.executeAsyncScript(
                "const done = arguments[0]; setInterval(() => document.getElementById('play').textContent === 'Play' && done(), 50)");
        assertThat(find("#now").getText()).contains("The run ends");
    }

    @Test
    void opensAtAUseAfterFreeAndJumpsBackToIt() {
        desk.run("trace", bundled("exercises/linked-list"), bundled("fixtures/submissions/castellano"));
        open("trace.html");
        assertThat(currentLine()).isEqualTo("movq    (%rbx), %rbx");
        press(Keys.HOME);
        assertThat(texts(".region.freed")).isEmpty();
        assertThat(texts("#regions path")).hasSize(2);
        find("#mistake").click();
        assertThat(currentLine()).isEqualTo("movq    (%rbx), %rbx");
        assertThat(find("#finding").getText()).contains("error[use-after-free]");
        assertThat(texts(".region.freed .name")).containsExactly("next", "value");
    }

    @Test
    void sortsAndSearchesTheClass() {
        desk.run(
                "grade",
                bundled("fixtures/submissions"),
                "--exercises",
                bundled("exercises"),
                "--roster",
                bundled("fixtures/roster.csv"));
        open("results/index.html");
        assertThat(find("main section").getText()).contains("To review by hand", "iwasaki");
        WebElement total = browser.findElement(By.xpath("//th/button[.='Total']"));
        total.sendKeys(Keys.ENTER);
        List<Integer> rising = texts("#students td:nth-child(7)").stream()
                .filter(text -> !text.isEmpty())
                .map(Integer::valueOf)
                .toList();
        assertThat(rising).hasSize(25).isSorted();
        total.click();
        assertThat(texts("#students td:nth-child(7)").subList(0, 2)).containsExactly("", "18");

        find("#search").sendKeys("linnea");
        assertThat(texts("#students tbody a")).containsExactly("bergstrom");
        find("#students tbody a").click();
        assertThat(find("h1").getText()).isEqualTo("Linnéa Bergström");
    }

    @Test
    void aLargeClassIsDrawnAPageAtATime() {
        desk.write("twice/exercise.yaml", Desk.TWICE).write("class/s1/twice.s", Desk.RIGHT);
        desk.write(
                "roster.csv",
                "student,name\n"
                        + IntStream.range(0, 5000)
                                .mapToObj(i -> "s" + i + ",<b>" + i + "</b>\n")
                                .collect(Collectors.joining()));
        desk.run("grade", "class", "--exercises", "twice", "--roster", "roster.csv");
        open("results/index.html");
        assertThat(find("#shown").getText()).isEqualTo("Showing 200 of 5,000 students.");
        find("#search").sendKeys("s4999");
        assertThat(texts("#students td:nth-child(2)")).containsExactly("<b>4999</b>");
    }
}
