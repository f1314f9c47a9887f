int health_after_a_blow();

int main() {
    return health_after_a_blow() == 70 ? 0 : 1;
}
