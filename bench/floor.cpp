// The least that any game must do: take the inputs and move the walkers.

#include "contenders.hpp"
#include "hard_coded.hpp"

namespace bench {
namespace {

class floor final : public contender {
public:
    explicit floor(const workload& load)
        : headings_{load.headings}, at_{load.players.begin(), load.players.begin() + load.acting},
          steps_(load.acting), pressed_(load.acting) {}

    void tick(const tick_inputs& inputs) override {
        for (const input turn : inputs.turns) {
            steps_[turn.player] = stride(headings_[turn.choice]);
        }
        for (const input press : inputs.presses) {
            pressed_[press.player] = press.choice;
        }
        for (std::size_t i = 0; i < at_.size(); ++i) {
            at_[i] = {at_[i].x + steps_[i].x, at_[i].z + steps_[i].z};
        }
    }

private:
    std::array<spot, heading_count> headings_;
    std::vector<spot> at_;
    std::vector<spot> steps_;
    std::vector<std::uint32_t> pressed_;
};

} // namespace

std::unique_ptr<contender> make_floor(const workload& load) {
    return std::make_unique<floor>(load);
}

} // namespace bench
