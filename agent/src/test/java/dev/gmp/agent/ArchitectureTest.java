package dev.gmp.agent;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.gmp");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            dev.gmp.scheduler.. | java..
            dev.gmp.linux..     | java.. dev.gmp.scheduler.. com.sun.jna..
            dev.gmp.jfr..       | java.. dev.gmp.scheduler.. jdk.jfr..
            dev.gmp.launcher..  | java..
            dev.gmp.cli.wire..  | java..
            """)
    void arrowsPointTowardsTheScheduler(String part, String allowed) {
        String[] packages = Stream.concat(Stream.of(part, "org.jspecify.."), Stream.of(allowed.split(" ")))
                .toArray(String[]::new);
        classes()
                .that()
                .resideInAPackage(part)
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(packages)
                .check(CLASSES);
    }

    @Test
    void theCommandsNeedNeitherTheAgentNorNativeCode() {
        noClasses()
                .that()
                .resideInAPackage("dev.gmp.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.gmp.agent..", "dev.gmp.linux..")
                .check(CLASSES);
    }

    @Test
    void whatRunsInsideTheJdkNeedsNoOptionalModuleAndNoLogging() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "dev.gmp.agent", "dev.gmp.agent.(hooks|runtime|vm|jna)", "dev.gmp.(scheduler|linux)")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("jdk.jfr..", "javax.management..", "java.util.logging..", "picocli..")
                .check(CLASSES);
    }
}
