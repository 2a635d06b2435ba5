package dev.deskhand.lsp.catalogue;

/** How each program that Deskhand runs for a language is installed. */
public final class InstallAdvice {
    private InstallAdvice() {}

    /** A clause such as "install it with `gem install solargraph`". */
    public static String of(String program) {
        String command = switch (program) {
            case "typescript-language-server" -> "`npm install -g typescript-language-server typescript@5`";
            case "pyright-langserver" -> "`npm install -g pyright`";
            case "basedpyright-langserver" -> "`pipx install basedpyright`";
            case "gopls" -> "`go install golang.org/x/tools/gopls@latest`";
            case "rust-analyzer" -> "`rustup component add rust-analyzer`";
            case "clangd" -> "`apt install clangd` or `brew install llvm`";
            case "jdtls", "lua-language-server", "kotlin-language-server" ->
                "`brew install %1$s` or `conda install -c conda-forge %1$s`".formatted(program);
            case "kotlin-lsp" -> "`brew install JetBrains/utils/kotlin-lsp`";
            case "solargraph" -> "`gem install solargraph`";
            case "bash-language-server", "prettier", "dprint", "oxfmt", "deno" -> "`npm install -g " + program + "`";
            case "biome" -> "`npm install -g @biomejs/biome`";
            case "ruff", "black", "yapf" -> "`pipx install " + program + "`";
            case "stylua" -> "`cargo install stylua`";
            default -> "";
        };
        return command.isEmpty() ? "install it on PATH" : "install it with " + command;
    }
}
