mod launcher;

fn main() {
    launcher::run()
}
