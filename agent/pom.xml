<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.gmp</groupId>
    <artifactId>gmp-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>gmp-agent</artifactId>
  <description>The Java agent that puts virtual threads on the gmp scheduler.</description>

  <properties>
    <!-- javac refuses to combine a release with access to the JDK's internals. CI's run on 21 catches newer APIs. -->
    <maven.compiler.release/>
    <maven.compiler.source>21</maven.compiler.source>
    <maven.compiler.target>21</maven.compiler.target>
    <bridge.classes>${project.build.directory}/bridge-classes</bridge.classes>
    <packager.classes>${project.build.directory}/packager-classes</packager.classes>
    <jar.contents>${project.build.directory}/jar-contents</jar.contents>
  </properties>

  <!-- Optional, because the jar holds them: whoever depends on the agent must not get them too. -->
  <dependencies>
    <dependency>
      <groupId>dev.gmp</groupId>
      <artifactId>gmp-scheduler</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>dev.gmp</groupId>
      <artifactId>gmp-native-epoll</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>dev.gmp</groupId>
      <artifactId>gmp-jfr-events</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>dev.gmp</groupId>
      <artifactId>gmp-cli</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>net.bytebuddy</groupId>
      <artifactId>byte-buddy</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.quicktheories</groupId>
      <artifactId>quicktheories</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.17</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>gmp-agent</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <!-- Runs on any JDK, if only to say that it is too old. -->
            <id>launcher</id>
            <phase>process-resources</phase>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <compileSourceRoots>${project.basedir}/src/launcher/java</compileSourceRoots>
              <release>8</release>
            </configuration>
          </execution>
          <execution>
            <!-- Defined inside java.base at run time. -->
            <id>bridge</id>
            <phase>process-resources</phase>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <compileSourceRoots>${project.basedir}/src/bridge/java</compileSourceRoots>
              <outputDirectory>${bridge.classes}</outputDirectory>
              <compilerArgs combine.children="append">
                <arg>--patch-module=java.base=${project.basedir}/src/bridge/java</arg>
              </compilerArgs>
            </configuration>
          </execution>
          <execution>
            <!-- Runs in Maven's own JVM, and is not shipped. -->
            <id>packager</id>
            <phase>process-resources</phase>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <compileSourceRoots>${project.basedir}/src/packager/java</compileSourceRoots>
              <release>17</release>
              <outputDirectory>${packager.classes}</outputDirectory>
            </configuration>
          </execution>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>--patch-module=java.base=${bridge.classes}</arg>
                <arg>--add-exports=java.base/jdk.internal.access=ALL-UNNAMED</arg>
                <arg>--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED</arg>
                <arg>--add-exports=java.base/jdk.internal.vm=ALL-UNNAMED</arg>
                <arg>--add-exports=java.base/jdk.internal.vm.annotation=ALL-UNNAMED</arg>
                <arg>--add-exports=java.base/sun.nio.ch=ALL-UNNAMED</arg>
              </compilerArgs>
            </configuration>
          </execution>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>--patch-module=java.base=${bridge.classes}</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>lay-out-jar</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <mainClass>dev.gmp.packager.Packager</mainClass>
              <additionalClasspathElements>${packager.classes}</additionalClasspathElements>
              <arguments>
                <argument>${jar.contents}</argument>
                <argument>${bridge.classes}</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <classesDirectory>${jar.contents}</classesDirectory>
          <archive>
            <!-- Inflating would add to the start-up of every JVM. -->
            <compress>false</compress>
            <manifestEntries>
              <Premain-Class>dev.gmp.launcher.Premain</Premain-Class>
              <Can-Retransform-Classes>true</Can-Retransform-Classes>
              <Main-Class>dev.gmp.launcher.Main</Main-Class>
              <Launcher-Agent-Class>dev.gmp.launcher.Main</Launcher-Agent-Class>
              <Implementation-Title>gmp</Implementation-Title>
              <Implementation-Version>${project.version}</Implementation-Version>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <!-- For the sources jar; by this phase the compiler is done. -->
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <version>3.6.1</version>
        <executions>
          <execution>
            <phase>post-integration-test</phase>
            <goals>
              <goal>add-source</goal>
            </goals>
            <configuration>
              <sources>src/launcher/java,src/bridge/java</sources>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <configuration>
          <!-- The rest is hidden from applications. -->
          <sourcepath>src/launcher/java</sourcepath>
          <release>21</release>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>lint</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <compilerArgs combine.children="append">
                <!-- Objects to -source without a release, and to Java 8. -->
                <arg>-Xlint:-options</arg>
              </compilerArgs>
            </configuration>
            <executions>
              <execution>
                <id>launcher</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone.withoutNullAway}</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>bridge</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone.withoutNullAway}</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>packager</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone.withoutNullAway}</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
